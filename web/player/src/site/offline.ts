import type { SiteFiles } from "./files";
import { gameDir, type Manifest } from "./manifest";

const workerFile = "weft-worker.js";

/**
 * Copies an edition into the browser's cache, from which site/worker.ts serves it when there is no network.
 * The page goes in only after all that it needs to start, so the cached page is always one that runs.
 */
export class OfflineCopy {
  private work: Promise<void> = Promise.resolve();

  constructor(
    private readonly name: string,
    private readonly manifest: Manifest,
    private readonly files: SiteFiles,
    private readonly formatOf: (path: string) => string,
  ) {}

  /** Copies what the game needs in a language. It fails in silence: the game plays without a copy. */
  keep(language: string): void {
    if (!("serviceWorker" in navigator) || this.manifest.draft) return;
    this.work = this.work.then(() => this.copy(language)).catch((error) => console.warn(`No offline copy: ${error}`));
  }

  private async copy(language: string): Promise<void> {
    if (!navigator.onLine) return;
    const { manifest, files } = this;
    await navigator.serviceWorker.register(workerFile);
    const cache = await caches.open(`weft:${this.name}`);
    const held = new Set((await cache.keys()).map((request) => request.url));
    const add = async (path: string) => {
      const whole = manifest.files[path]?.pack ?? path;
      if (held.has(files.address(whole))) return;
      await cache.put(files.address(whole), new Response(await files.once(whole)));
      held.add(files.address(whole));
    };

    const media = new Set(manifest.media.map((path) => gameDir + path));
    const packs = new Set(Object.values(manifest.files).map((file) => file.pack));
    const needed = Object.entries(manifest.files)
      .filter(([path, file]) => !packs.has(path) && (file.language ?? language) === language)
      .map(([path]) => path);
    for (const path of needed) if (!media.has(path)) await add(path);

    const page = new URL("index.html", location.href).href;
    await cache.put(page, new Response(await files.page(), { headers: { "Content-Type": "text/html" } }));
    const current = new Set([page, ...Object.keys(manifest.files).map((path) => files.address(path))]);
    for (const address of held) if (!current.has(address)) await cache.delete(address);

    if (savesData()) return;
    for (const path of needed) if (media.has(path) && this.formatOf(path) === path) await add(path);
    await navigator.serviceWorker.ready;
    document.documentElement.dataset.offline = language;
  }
}

function savesData(): boolean {
  return Boolean((navigator as { connection?: { saveData?: boolean } }).connection?.saveData);
}
