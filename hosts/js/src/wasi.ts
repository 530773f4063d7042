// The little of WASI that Go's runtime needs. The engine gets no files, network, arguments or environment.

const success = 0;
const badDescriptor = 8;
const calendarClock = 0;
const mostRandomBytes = 65536; // that crypto gives at once

/** The engine's file, or a response that is fetching it, or the module compiled from it. */
export type EngineSource = BufferSource | Response | WebAssembly.Module;

export async function compile(source: EngineSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (!(source instanceof Response)) return WebAssembly.compile(source);
  if (!source.ok) throw new Error(`${source.url} could not be fetched (${source.status})`);
  const type = { "Content-Type": "application/wasm" }; // which not every server gives
  const isTyped = source.headers.get("Content-Type") === type["Content-Type"];
  return WebAssembly.compileStreaming(isTyped ? source : new Response(source.body, { headers: type }));
}

/** Passes what Go prints to the console, a line at a time. */
class Output {
  /** Why Go's runtime gave up, if it has. */
  lastWords?: string;
  readonly #decoder = new TextDecoder();
  #unfinished = "";

  write(bytes: Uint8Array): void {
    const lines = (this.#unfinished + this.#decoder.decode(bytes, { stream: true })).split("\n");
    this.#unfinished = lines.pop() as string;
    for (const line of lines) {
      if (/^(fatal error|panic): /.test(line)) this.lastWords ??= line;
      console.warn(line);
    }
  }
}

/** Starts an engine. `more` gives the imports that it has beyond WASI's. */
export async function instantiate(
  module: WebAssembly.Module,
  more?: (memory: () => ArrayBuffer) => WebAssembly.Imports,
): Promise<WebAssembly.Instance> {
  const buffer = () => (instance.exports.memory as WebAssembly.Memory).buffer;
  const view = () => new DataView(buffer());
  const output = new Output();

  const none = (...counts: number[]) => {
    for (const address of counts) view().setUint32(address >>> 0, 0, true);
    return success;
  };
  const given: WebAssembly.ModuleImports = {
    args_sizes_get: none,
    environ_sizes_get: none,
    args_get: () => success,
    environ_get: () => success,
    sched_yield: () => success,
    poll_oneoff: (_in: number, _out: number, _count: number, events: number) => none(events),
    clock_time_get(clock: number, _precision: bigint, address: number) {
      const now = clock === calendarClock ? Date.now() : performance.now();
      view().setBigUint64(address >>> 0, BigInt(Math.round(now * 1e6) + 1), true);
      return success;
    },
    random_get(address: number, size: number) {
      const bytes = new Uint8Array(buffer(), address >>> 0, size);
      for (let at = 0; at < size; at += mostRandomBytes)
        crypto.getRandomValues(bytes.subarray(at, at + mostRandomBytes));
      return success;
    },
    fd_write(_fd: number, pieces: number, _count: number, written: number) {
      const [address = 0, size = 0] = new Uint32Array(buffer(), pieces >>> 0, 2);
      output.write(new Uint8Array(buffer(), address, size));
      view().setUint32(written >>> 0, size, true);
      return success;
    },
    proc_exit(status: number) {
      throw new Error(output.lastWords ?? `it exited with status ${status}`);
    },
  };
  for (const { name } of WebAssembly.Module.imports(module)) given[name] ??= () => badDescriptor;
  const instance = await WebAssembly.instantiate(module, { ...more?.(buffer), wasi_snapshot_preview1: given });
  (instance.exports._initialize as () => void)();
  return instance;
}
