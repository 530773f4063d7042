// The little of WASI that Go's runtime needs. The engine gets no files, network, arguments or environment.

const success = 0;
const badDescriptor = 8;

/** The engine's file, or a response that is fetching it, or the module compiled from it. */
export type EngineSource = BufferSource | Response | WebAssembly.Module;

export async function compile(source: EngineSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (!(source instanceof Response)) return WebAssembly.compile(source);
  if (!source.ok) throw new Error(`${source.url} could not be fetched (${source.status})`);
  const streams = source.headers.get("Content-Type") === "application/wasm"; // which not every server gives
  return streams ? WebAssembly.compileStreaming(source) : WebAssembly.compile(await source.arrayBuffer());
}

export async function instantiate(module: WebAssembly.Module): Promise<WebAssembly.Instance> {
  const buffer = () => (instance.exports.memory as WebAssembly.Memory).buffer;
  const view = () => new DataView(buffer());
  let lastWords = ""; // Go's runtime prints only when it gives up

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
    clock_time_get(_clock: number, _precision: bigint, address: number) {
      view().setBigUint64(address >>> 0, BigInt(Math.round(performance.now() * 1e6) + 1), true);
      return success;
    },
    random_get(address: number, size: number) {
      crypto.getRandomValues(new Uint8Array(buffer(), address >>> 0, size));
      return success;
    },
    fd_write(_fd: number, pieces: number, _count: number, written: number) {
      const [address = 0, size = 0] = new Uint32Array(buffer(), pieces >>> 0, 2);
      lastWords += new TextDecoder().decode(new Uint8Array(buffer(), address, size));
      view().setUint32(written >>> 0, size, true);
      return success;
    },
    proc_exit() {
      throw new Error(lastWords.split("\n", 1)[0]);
    },
  };
  for (const { name } of WebAssembly.Module.imports(module)) given[name] ??= () => badDescriptor;
  const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: given });
  (instance.exports._initialize as () => void)();
  return instance;
}
