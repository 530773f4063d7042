// The other side of internal/host/port: bytes into and out of an instance of the engine.

interface Exports {
  memory: WebAssembly.Memory;
  weft_room(size: number): number;
  weft_send(): number;
  weft_quick(op: number, a: number, b: number, c: number): number;
}

const encoder = new TextEncoder();
const noBytes: Uint8Array = new Uint8Array();

/** Returns a function that reads the UTF-8 between two addresses of a memory. */
export type TextReader = (memory: ArrayBuffer) => (start: number, end: number) => string;

const decoder = new TextDecoder();
const standardReader: TextReader = (memory) => (start, end) =>
  decoder.decode(new Uint8Array(memory, start, end - start));

/** A request returns where its reply is, or 0 for an empty one. The reply must be read before the next request. */
export class Port {
  readonly quick: Exports["weft_quick"];
  readonly #exports: Exports;
  #words = new Uint32Array(0);
  #read: ReturnType<TextReader> = () => "";

  constructor(
    instance: WebAssembly.Instance,
    private readonly textReader = standardReader,
  ) {
    this.#exports = instance.exports as unknown as Exports;
    this.quick = this.#exports.weft_quick;
  }

  /** Sends a text, and any bytes after it. */
  send(request: string, bytes = noBytes): number {
    const text = encoder.encode(request);
    const address = this.#exports.weft_room(text.length + bytes.length) >>> 0;
    const room = new Uint8Array(this.#exports.memory.buffer, address);
    room.set(text);
    room.set(bytes, text.length);
    return this.#exports.weft_send();
  }

  text(reply: number): string {
    const words = this.#view();
    const start = words[reply >>> 2] as number;
    return this.#read(start, start + (words[(reply >>> 2) + 1] as number));
  }

  /** Returns a view of the engine's memory. */
  bytes(reply: number): Uint8Array {
    const words = this.#view();
    return new Uint8Array(words.buffer, words[reply >>> 2], words[(reply >>> 2) + 1]);
  }

  #view(): Uint32Array {
    if (this.#words.length === 0) {
      // The memory has grown, which empties every view of it.
      const { buffer } = this.#exports.memory;
      this.#words = new Uint32Array(buffer);
      this.#read = this.textReader(buffer);
    }
    return this.#words;
  }
}
