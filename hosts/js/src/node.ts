// The package, for Node.
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Engine, type EngineSource, type Folder } from "./index.js";
import type { TextReader } from "./port.js";
import { compile, instantiate } from "./wasi.js";

export * from "./index.js";

let compiled: Promise<WebAssembly.Module> | undefined;

function ownModule(): Promise<WebAssembly.Module> {
  compiled ??= readFile(new URL("./weft.wasm", import.meta.url)).then(compile);
  return compiled;
}

/** In Node a Buffer is the quicker way to read a line. */
const bufferReader: TextReader = (memory) => {
  const buffer = Buffer.from(memory);
  return (start, end) => buffer.toString(undefined, start, end);
};

/** Starts an engine, from the package's own weft.wasm unless another source is given. */
export async function createEngine(source?: EngineSource): Promise<Engine> {
  const module = await (source ? compile(source) : ownModule());
  return new Engine(await instantiate(module), bufferReader);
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
