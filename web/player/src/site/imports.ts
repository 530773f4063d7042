// What an exported game's engine can ask of its page: the other side of internal/pagecall.
import { reasonOf } from "../../../../hosts/js/src/error";

/** Calls a function by its path from the global object, with the object before the last dot as `this`. */
function callByPath(path: string, args: unknown[]): unknown {
  let owner: unknown;
  let found: unknown = globalThis;
  for (const name of path.split(".")) {
    owner = found;
    found = (found as Record<string, unknown> | undefined)?.[name];
  }
  if (typeof found !== "function") throw new Error("the page has no such function");
  const result = found.apply(owner, args);
  if (!(result instanceof Promise)) return result;
  result.catch((thrown) => console.warn(`${path}: ${reasonOf(thrown)}`));
  return null;
}

function answer(request: string): string {
  try {
    const [path, ...args] = JSON.parse(request);
    return JSON.stringify({ result: callByPath(path, args) ?? null });
  } catch (thrown) {
    return JSON.stringify({ error: reasonOf(thrown) });
  }
}

export function pageImports(memory: () => ArrayBuffer): WebAssembly.Imports {
  let reply = new Uint8Array();
  const weft = {
    call(address: number, size: number) {
      reply = new TextEncoder().encode(answer(new TextDecoder().decode(new Uint8Array(memory(), address >>> 0, size))));
      return reply.length;
    },
    take_reply: (address: number) => new Uint8Array(memory(), address >>> 0).set(reply),
    utc_offset: () => -60 * new Date().getTimezoneOffset(),
  };
  return { weft };
}
