// The other side of internal/host/port: bytes into and out of an instance of the engine.

interface Exports {
  /** Go calls the memory `mem` in a build for its own loader. */
  memory?: WebAssembly.Memory;
  mem?: WebAssembly.Memory;
  weft_room(size: number): number;
  weft_send(): number;
  weft_quick(op: number, a: number, b: number, c: number): number;
}

const encoder = new TextEncoder();

/** A reply is a view of the engine's memory, valid until the next request. An empty one is undefined. */
export class Port {
  readonly #exports: Exports;
  readonly #memory: WebAssembly.Memory;
  #buffer = new ArrayBuffer(0);
  #words = new Uint32Array(0);

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as unknown as Exports;
    this.#memory = (this.#exports.memory ?? this.#exports.mem) as WebAssembly.Memory;
  }

  send(request: string): Uint8Array | undefined {
    const bytes = encoder.encode(request);
    const room = this.#exports.weft_room(bytes.length) >>> 0;
    new Uint8Array(this.#memory.buffer, room).set(bytes);
    return this.#reply(this.#exports.weft_send());
  }

  quick(op: number, a: number, b: number, c: number): Uint8Array | undefined {
    return this.#reply(this.#exports.weft_quick(op, a, b, c));
  }

  #reply(address: number): Uint8Array | undefined {
    if (address === 0) return undefined;
    if (this.#words.length === 0) {
      // The memory has grown, which empties every view of it.
      this.#buffer = this.#memory.buffer;
      this.#words = new Uint32Array(this.#buffer);
    }
    const word = address >>> 2;
    return new Uint8Array(this.#buffer, this.#words[word], this.#words[word + 1]);
  }
}
