import type { Problem } from "./protocol.gen.js";

/** A request that the engine turned down. The game is as it was, unless the code is `engine_stopped`. */
export class WeftError extends Error {
  override name = "WeftError";

  constructor(
    message: string,
    /** The kind of failure, such as `not_offered`, `bad_save` or `stale_handle`. */
    readonly code: string,
    /** The mistakes in content behind it. */
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }
}

export function reasonOf(thrown: unknown): string {
  return (thrown instanceof Error ? thrown.message : String(thrown)) || "it gave no reason";
}
