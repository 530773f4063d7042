import type { Connection } from "./connection";
import { el } from "./dom";
import type { Asset } from "./protocol";

/** This edition of the game has no such file. An old save's preview can name one. */
export class NoSuchFile extends Error {}

/** The host has another edition of the game by now, whose files must not be mixed with this one's. */
export class Outdated extends Error {}

const videoFile = /\.(mp4|webm)$/i;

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
   * Returns a picture made of these layers, back to front. One that the project has no file for is
   * a placeholder that bears its name. `ready` is when it can be drawn, which a network that is down puts off.
   */
  picture(...layers: Asset[]): { element: HTMLElement; ready: Promise<unknown> } {
    const element = el("div", { class: "weft-picture", "data-name": layers[0]?.name ?? "" });
    return { element, ready: Promise.all(layers.map((layer) => this.addLayer(element, layer))) };
  }

  private async addLayer(picture: HTMLElement, { name, file, color }: Asset): Promise<void> {
    const missing = () => {
      picture.classList.add("weft-missing");
      picture.style.setProperty("--hue", String(hueOf(name.split("/")[0] ?? "")));
      picture.append(el("span", {}, name));
    };
    if (color) picture.style.backgroundColor = color;
    else if (!file) missing();
    if (!file) return;

    const layer = videoFile.test(file) ? el("video", { playsinline: "", loop: "" }) : el("img", { alt: "" });
    Object.assign(layer, { draggable: false, hidden: true });
    picture.append(layer);
    try {
      layer.src = await this.url(file, () => picture.isConnected);
    } catch {
      layer.remove();
      return;
    }
    layer.hidden = false;
    layer.dataset.file = file;
    if (layer instanceof HTMLVideoElement) {
      layer.muted = true;
      layer.autoplay = !picture.closest(".weft-calm, .weft-preview");
      return;
    }
    await layer.decode().catch(() => {
      layer.remove();
      missing();
    });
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
