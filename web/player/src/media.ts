import type { Connection } from "./connection";
import { el } from "./dom";
import type { Asset } from "./protocol";

/** This edition of the game has no such file. An old save's preview can name one. */
export class NoSuchFile extends Error {}

/** The host has another edition of the game by now, whose files must not be mixed with this one's. */
export class Outdated extends Error {}

/** Milliseconds before a failed fetch is tried again. Each wait is twice the last. */
const firstRetry = 500;
const slowestRetry = 8000;

/** A project's pictures, sounds and videos. */
export class Media {
  private readonly queue: string[] = [];
  private fetching = 0;
  private closed = false;

  constructor(
    private readonly connection: Connection,
    private readonly outdated: (error: Outdated) => void,
  ) {}

  close(): void {
    this.closed = true;
  }

  /** Returns a file's address. While the network fails it tries again, for as long as `wanted` says so. */
  async url(file: string, wanted: () => boolean = () => false): Promise<string> {
    for (let wait = firstRetry; ; wait = Math.min(2 * wait, slowestRetry)) {
      try {
        return await this.connection.assetUrl(file);
      } catch (error) {
        if (error instanceof Outdated) this.outdated(error);
        if (error instanceof Outdated || error instanceof NoSuchFile || this.closed || !wanted()) throw error;
        await networkOr(wait);
      }
    }
  }

  /**
   * Returns an asset's picture, or a placeholder that bears its name if the project has no file for it.
   * `ready` is when it can be drawn, which a network that is down puts off.
   */
  picture(asset: Asset): { element: HTMLElement; ready: Promise<void> } {
    const element = el("div", { class: "weft-picture", "data-name": asset.name });
    const missing = () => {
      element.classList.add("weft-missing");
      element.style.setProperty("--hue", String(hueOf(asset.name.split("/")[0] ?? "")));
      element.replaceChildren(el("span", {}, asset.name));
    };
    if (!asset.file) {
      missing();
      return { element, ready: Promise.resolve() };
    }
    const show = (src: string) => {
      const image = el("img", { src, alt: "", draggable: "false", "data-file": asset.file });
      element.append(image);
      return image.decode().catch(missing);
    };
    return { element, ready: this.url(asset.file, () => element.isConnected).then(show, () => {}) };
  }

  /** Fetches files before they are needed, a few at a time so that what is needed now is not held up. */
  prefetch(files: string[]): void {
    this.queue.push(...files);
    while (this.fetching < 3 && this.queue.length > 0) {
      this.fetching++;
      this.url(this.queue.shift() as string)
        .catch(() => {}) // it is asked for again when it is needed
        .then(() => {
          this.fetching--;
          this.prefetch([]);
        });
    }
  }
}

/** Waits until the network is back, or for so many milliseconds. */
function networkOr(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      removeEventListener("online", done);
      resolve();
    };
    addEventListener("online", done);
    setTimeout(done, milliseconds);
  });
}

export function hueOf(name: string): number {
  return [...name].reduce((hue, letter) => (hue * 7 + 47 * (letter.codePointAt(0) ?? 0)) % 359, 0);
}
