// The package, for browsers and bundlers. Node gets node.ts.
import { Engine } from "./engine.js";
import { compile, type EngineSource, instantiate } from "./wasi.js";

export { WeftError } from "./error.js";
export type { Files, Folder } from "./folder.js";
export * from "./protocol.gen.js";
export type { ActionOptions, Args, HeldCall, Ports, Results, Returned, Saver, VerbCall } from "./verbs.js";
export { Engine, type EngineSource };

/** Starts an engine, from the package's own weft.wasm unless another source is given. */
export async function createEngine(source?: EngineSource): Promise<Engine> {
  const module = await compile(source ?? (await fetch(new URL("./weft.wasm", import.meta.url))));
  return new Engine(await instantiate(module));
}
