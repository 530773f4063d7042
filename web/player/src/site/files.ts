import { NoSuchFile, Outdated } from "../media";
import { typeOf } from "./formats";
import type { Manifest } from "./manifest";

/** The host gives a file that is not the one exported, or none, though its page is this one. */
export class Altered extends Error {}

/** The files of one edition of a site. Each is checked against the manifest, so no cache or upload can mix two. */
export class SiteFiles {
  private readonly blobs = new Map<string, Promise<Blob>>();
  private readonly urls = new Map<string, string>();

  constructor(private readonly manifest: Manifest) {}

  /** Returns the address of a file that stands by itself. It changes when the file does. */
  address(path: string): string {
    const escaped = path.split("/").map(encodeURIComponent).join("/");
    return new URL(`${escaped}?v=${this.manifest.files[path]?.sum}`, location.href).href;
  }

  /** Returns a file, and keeps it for the next time. `early` sees the response while it is still being checked. */
  async blob(path: string, early?: (response: Response) => void): Promise<Blob> {
    const file = this.manifest.files[path];
    if (!file) throw new NoSuchFile(`The game has no file ${path}.`);
    if (file.pack) {
      const { at = 0, size = 0 } = file;
      return (await this.blob(file.pack)).slice(at, at + size, typeOf(path));
    }
    let blob = this.blobs.get(path);
    if (!blob) {
      blob = this.download(path, early);
      this.blobs.set(path, blob);
      blob.catch(() => this.blobs.delete(path));
    }
    return blob;
  }

  /** Returns a file that stands by itself, without keeping it. */
  once(path: string): Promise<Blob> {
    return this.blobs.get(path) ?? this.download(path);
  }

  /** Returns an address at which an element can load a file. */
  async url(path: string): Promise<string> {
    const blob = await this.blob(path);
    const url = this.urls.get(path) ?? URL.createObjectURL(blob);
    this.urls.set(path, url);
    return url;
  }

  /** Returns the page that the host has now. It throws if that is of another edition. */
  async page(): Promise<string> {
    const response = await fetch(location.pathname + location.search, { cache: "reload" });
    if (!response.ok) throw new Error(`The page could not be fetched (${response.status}).`);
    const html = await response.text();
    if (!html.includes(this.manifest.edition)) throw new Outdated("The game has been updated.");
    return html;
  }

  private async download(path: string, early?: (response: Response) => void): Promise<Blob> {
    let found: Blob | undefined;
    for (const cache of ["default", "reload"] as const) {
      const response = await fetch(this.address(path), { cache });
      if (response.status === 404) continue;
      if (!response.ok) throw new Error(`${path} could not be fetched (${response.status}).`);
      early?.(response.clone());
      const { chunks, sum } = await readAll(response);
      found = new Blob(chunks, { type: typeOf(path) });
      if (sum === this.manifest.files[path]?.sum) return found;
    }
    await this.page();
    if (found && typeOf(path).startsWith("image/")) return found; // some hosts compress pictures again
    throw new Altered(`The host's ${path} is ${found ? "not the one that was exported" : "missing"}.`);
  }
}

const carriageReturn = 13;

/** Reads a body, and takes its checksum as internal/tool/export/sum.go does. */
async function readAll(response: Response): Promise<{ chunks: BlobPart[]; sum: string }> {
  const chunks: BlobPart[] = [];
  let sum = 0x811c9dc5 | 0;
  const reader = response.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    sum = addToSum(sum, part.value);
    chunks.push(part.value);
  }
  return { chunks, sum: (sum >>> 0).toString(16) };
}

function addToSum(before: number, bytes: Uint8Array): number {
  let sum = before;
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i] as number;
    if (byte !== carriageReturn) sum = Math.imul(sum ^ byte, 0x01000193);
  }
  return sum;
}
