// An exported game's page: it fetches the engine and the scripts, and mounts the player on them.
import { el } from "../dom";
import { type Connection, type MountedPlayer, mountPlayer } from "../index";
import { Outdated } from "../media";
import { readSettings, usualLanguage } from "../settings";
import { Store } from "../store";
import { SiteEngine } from "./engine";
import { Altered, SiteFiles } from "./files";
import { formatChooser } from "./formats";
import { gameDir, type Manifest } from "./manifest";
import { OfflineCopy } from "./offline";

/** The manifest's scripts by their paths. The tables of languages that were not fetched are left out. */
type Scripts = Map<string, Uint8Array>;

const parent = document.getElementById("weft") as HTMLElement;
const manifestText = document.getElementById("weft-manifest")?.textContent ?? "";
const manifest: Manifest = JSON.parse(manifestText);
const files = new SiteFiles(manifest);
let player: MountedPlayer | undefined;

/** Milliseconds before the offline copy begins, so that it does not compete with the first screen. */
const copyAfter = 1500;

const languageOf = (path: string) => manifest.files[gameDir + path]?.language;

async function fetchScript(path: string): Promise<Uint8Array> {
  return new Uint8Array(await (await files.blob(gameDir + path)).arrayBuffer());
}

/** Browsers fail requests when thousands are open at once. */
async function fetchScripts(language: string): Promise<Scripts> {
  const scripts: Scripts = new Map();
  const queue = manifest.scripts.values();
  const take = async (path: string) => scripts.set(path, await fetchScript(path));
  const work = async () => {
    for (const path of queue) {
      if (!languageOf(path)) await take(path);
      // Without its table the game still starts, and the player is told when the language is set.
      else if (languageOf(path) === language) await take(path).catch(() => {});
    }
  };
  await Promise.all(Array.from({ length: 24 }, work));
  return scripts;
}

async function main(): Promise<void> {
  if (location.protocol === "file:") {
    throw new Error("Browsers do not run games from a folder. Put it on a web host, or use weft play --web.");
  }
  const storage = manifest.id || `${manifest.title} ${location.pathname.replace(/index\.html$/, "")}`;
  const { languages } = manifest;
  let language = manifest.language || usualLanguage(readSettings(new Store(storage)), languages) || languages[0] || "";
  const [engine, scripts] = await Promise.all([SiteEngine.start(files, stop), fetchScripts(language)]);
  for (const [path, contents] of scripts) engine.supply(path, contents);
  engine.open(manifestText);
  const formatOf = formatChooser(Object.keys(manifest.files));
  const copy = new OfflineCopy(storage, manifest, files, formatOf);
  const keepSoon = () => setTimeout(() => copy.keep(language), copyAfter);
  const connection: Connection = {
    send: (request) => engine.send(request),
    assetUrl: (path) => files.url(formatOf(gameDir + path)),
    async fetchLanguage(code) {
      for (const path of manifest.scripts) {
        if (scripts.has(path) || languageOf(path) !== code) continue;
        const table = await fetchScript(path);
        engine.supply(path, table);
        scripts.set(path, table);
      }
      if (code !== language) keepSoon();
      language = code;
    },
  };
  player = mountPlayer(parent, connection, {
    storage,
    title: manifest.title,
    language: manifest.language,
    ownsPage: true,
    forWriter: manifest.draft,
    problems: manifest.problems,
  });
  addEventListener("online", () => copy.keep(language));
  keepSoon();
}

function stop(error: Error): void {
  player?.destroy();
  // A cache gave a page that the host has replaced. The new one is in the cache now.
  if (error instanceof Outdated && history.state !== manifest.edition) {
    history.replaceState(manifest.edition, ""); // so that this happens only once
    location.reload();
    return;
  }
  const changing = error instanceof Altered || error instanceof Outdated;
  const advice = changing ? " If a new version is being uploaded, try again in a minute." : "";
  const message = el("p", { role: "alert" }, `The game cannot run. ${error.message}${advice}`);
  parent.replaceChildren(el("div", "weft-loading", el("h1", {}, manifest.title), message));
}

main().catch(stop);
