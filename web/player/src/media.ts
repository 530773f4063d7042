import { el } from "./dom";
import type { Asset, Connection } from "./protocol";

const soundFile = /\.(ogg|opus|mp3|m4a|wav|flac)$/i;

/** A project's pictures and sounds. */
export class Media {
  private readonly queue: string[] = [];
  private fetching = 0;

  constructor(private readonly connection: Connection) {}

  url(file: string): string {
    return this.connection.assetUrl(file);
  }

  /** Returns an asset's picture, or a placeholder that bears its name. `ready` is when it can be drawn. */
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
    const image = el("img", { src: this.url(asset.file), alt: "", draggable: "false" });
    element.append(image);
    return { element, ready: image.decode().catch(missing) };
  }

  /** Gets files into the browser's cache, a few at a time so that what is needed now is not held up. */
  prefetch(files: string[]): void {
    this.queue.push(...files);
    while (this.fetching < 3 && this.queue.length > 0) {
      const file = this.queue.shift() as string;
      this.fetching++;
      const done: Promise<unknown> = soundFile.test(file)
        ? fetch(this.url(file), { priority: "low" }).then((response) => response.blob())
        : el("img", { fetchpriority: "low", src: this.url(file) }).decode();
      done
        .catch(() => {}) // it is asked for again when it is needed
        .then(() => {
          this.fetching--;
          this.prefetch([]);
        });
    }
  }
}

export function hueOf(name: string): number {
  return [...name].reduce((hue, letter) => (hue * 7 + 47 * (letter.codePointAt(0) ?? 0)) % 359, 0);
}
