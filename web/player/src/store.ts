/** Storage is full, or the browser does not let the page use it. */
export class StorageError extends Error {
  constructor(readonly full: boolean) {
    super(full ? "storage is full" : "storage is blocked");
  }
}

/** One game's part of localStorage. Each write replaces one key, whole or not at all. */
export class Store {
  private readonly prefix?: string;

  /** Without a game's name, nothing is kept. */
  constructor(game: string | undefined) {
    if (game !== undefined) this.prefix = `weft:${encodeURIComponent(game)}:`;
  }

  get keeps(): boolean {
    return this.prefix !== undefined;
  }

  /** Returns the value at a key: undefined if there is none, and null if it is not JSON. */
  read(key: string): unknown {
    const text = this.orElse(null, () => localStorage.getItem(this.prefix + key));
    return text === null ? undefined : this.orElse(null, () => JSON.parse(text));
  }

  keys(): string[] {
    const { prefix = "" } = this;
    const all = this.orElse([], () => Object.keys(localStorage));
    return all.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  }

  write(key: string, value: unknown): void {
    if (!this.keeps) return;
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
    } catch (error) {
      throw new StorageError(error instanceof DOMException && error.name === "QuotaExceededError");
    }
  }

  /** Calls `changed` with each key that another tab writes or removes. */
  watch(changed: (key: string) => void, signal: AbortSignal): void {
    const { prefix } = this;
    if (prefix === undefined) return;
    const heard = ({ key }: StorageEvent) => key?.startsWith(prefix) && changed(key.slice(prefix.length));
    window.addEventListener("storage", heard, { signal });
  }

  remove(key: string): void {
    this.orElse(undefined, () => localStorage.removeItem(this.prefix + key));
  }

  private orElse<T>(fallback: T, read: () => T): T {
    try {
      return this.keeps ? read() : fallback;
    } catch {
      return fallback; // the player is told when something cannot be written
    }
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
