// The package, for Node.
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createEngine as createFrom, type Engine, type EngineSource, type Folder } from "./index.js";

export * from "./index.js";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Starts an engine, from the package's own weft.wasm unless another source is given. */
export async function createEngine(source?: EngineSource): Promise<Engine> {
  if (source) return createFrom(source);
  compiled ??= readFile(new URL("./weft.wasm", import.meta.url)).then((bytes) => WebAssembly.compile(bytes));
  return createFrom(await compiled);
}

/** Returns a folder on disk, for `Engine.load`. */
export function folder(root: string): Folder {
  return {
    list: (path) =>
      readdirSync(join(root, path), { withFileTypes: true })
        .filter((entry) => entry.isDirectory() || entry.isFile() || entry.isSymbolicLink())
        .map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name)),
    read: (path) => readFileSync(join(root, path)),
  };
}
