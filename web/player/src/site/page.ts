// An exported game's page: it fetches the engine and the scripts, and mounts the player on them.
import { Port } from "../../../../hosts/js/src/port";
import { el } from "../dom";
import { type Connection, type MountedPlayer, mountPlayer } from "../index";
import { Outdated } from "../media";
import { readSettings, usualLanguage } from "../settings";
import { Store } from "../store";
import { Altered, SiteFiles } from "./files";
import { formatChooser } from "./formats";
import { gameDir, type Manifest } from "./manifest";
import { OfflineCopy } from "./offline";

/** What internal/tool/page gives. `open` and `supply` return what is wrong, or "". */
interface Engine {
  open(manifest: string, scripts: Scripts): string;
  supply(path: string, script: Uint8Array): string;
}

/** The manifest's scripts, in its order. The tables of languages that were not fetched are left out. */
type Scripts = (Uint8Array | undefined)[];

/** Go's own loader, from wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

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
  const scripts: Scripts = [];
  const queue = manifest.scripts.entries();
  const work = async () => {
    for (const [i, path] of queue) {
      if (!languageOf(path)) scripts[i] = await fetchScript(path);
      // Without its table the game still starts, and the player is told when the language is set.
      else if (languageOf(path) === language) scripts[i] = await fetchScript(path).catch(() => undefined);
    }
  };
  await Promise.all(Array.from({ length: 24 }, work));
  return scripts;
}

async function startEngine(): Promise<Engine & { port: Port }> {
  const go = new Go();
  // It is compiled as it arrives, and run once it has been checked.
  let compiled: Promise<WebAssembly.Module> | undefined;
  await files.blob("weft.wasm", (response) => {
    const type = { "Content-Type": "application/wasm" }; // which not every host gives
    const typed = response.headers.get("Content-Type") === type["Content-Type"];
    compiled = WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers: type }));
    compiled.catch(() => {}); // a file that fails its check is fetched again
  });
  const instance = await WebAssembly.instantiate((await compiled) as WebAssembly.Module, go.importObject);
  return new Promise((ready) => {
    Object.assign(globalThis, { weftReady: (engine: Engine) => ready({ ...engine, port: new Port(instance) }) });
    go.run(instance).then(() => stop(new Error("Its engine has ended; the browser's console may say why.")), stop);
  });
}

async function main(): Promise<void> {
  if (location.protocol === "file:") {
    throw new Error("Browsers do not run games from a folder. Put it on a web host, or use weft play --web.");
  }
  const storage = manifest.id || `${manifest.title} ${location.pathname.replace(/index\.html$/, "")}`;
  const { languages } = manifest;
  let language = manifest.language || usualLanguage(readSettings(new Store(storage)), languages) || languages[0] || "";
  const [engine, scripts] = await Promise.all([startEngine(), fetchScripts(language)]);
  const problem = engine.open(manifestText, scripts);
  if (problem) throw new Error(problem);
  const formatOf = formatChooser(Object.keys(manifest.files));
  const copy = new OfflineCopy(storage, manifest, files, formatOf);
  const keepSoon = () => setTimeout(() => copy.keep(language), copyAfter);
  const connection: Connection = {
    // A reply is never empty, and the player has read it before the engine runs again.
    send: (request) => engine.port.send(request) as Uint8Array,
    assetUrl: (path) => files.url(formatOf(gameDir + path)),
    async fetchLanguage(code) {
      for (const [i, path] of manifest.scripts.entries()) {
        if (scripts[i] || languageOf(path) !== code) continue;
        const table = await fetchScript(path);
        const problem = engine.supply(path, table);
        if (problem) throw new Error(problem);
        scripts[i] = table;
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
