// The other side of internal/host/port: bytes into and out of an instance of the engine.

interface Exports {
  memory: WebAssembly.Memory;
  weft_room(size: number): number;
  weft_send(): number;
  weft_quick(op: number, a: number, b: number, c: number): number;
}

const encoder = new TextEncoder();
const noBytes: Uint8Array = new Uint8Array();

/** A reply is a view of the engine's memory, valid until the next request. An empty one is undefined. */
export class Port {
  readonly #exports: Exports;
  readonly #memory: WebAssembly.Memory;
  #buffer = new ArrayBuffer(0);
  #words = new Uint32Array(0);

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as unknown as Exports;
    this.#memory = this.#exports.memory;
  }

  /** Sends a text, and any bytes after it. */
  send(request: string, bytes = noBytes): Uint8Array | undefined {
    const text = encoder.encode(request);
    const address = this.#exports.weft_room(text.length + bytes.length) >>> 0;
    const room = new Uint8Array(this.#memory.buffer, address);
    room.set(text);
    room.set(bytes, text.length);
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
