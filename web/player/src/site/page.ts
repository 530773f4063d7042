// An exported game's page: it fetches the engine and the scripts, and mounts the player on them.
import { el } from "../dom";
import { type Connection, type MountedPlayer, mountPlayer } from "../index";
import { Outdated } from "../media";
import { Altered, SiteFiles } from "./files";
import { formatChooser } from "./formats";
import { gameDir, type Manifest } from "./manifest";
import { OfflineCopy } from "./offline";

/** What internal/tool/page gives. `open` returns what is wrong, or "". */
interface Engine {
  open(manifest: string, scripts: Uint8Array[]): string;
  handle(request: string, room: (size: number) => Uint8Array): void;
}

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

/** Browsers fail requests when thousands are open at once. */
async function fetchScripts(): Promise<Uint8Array[]> {
  const scripts: Uint8Array[] = [];
  const queue = manifest.scripts.entries();
  const work = async () => {
    for (const [i, path] of queue) scripts[i] = new Uint8Array(await (await files.blob(gameDir + path)).arrayBuffer());
  };
  await Promise.all(Array.from({ length: 24 }, work));
  return scripts;
}

async function startEngine(): Promise<Engine> {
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
    Object.assign(globalThis, { weftReady: ready });
    go.run(instance).then(() => stop(new Error("Its engine has ended; the browser's console may say why.")), stop);
  });
}

async function main(): Promise<void> {
  if (location.protocol === "file:") {
    throw new Error("Browsers do not run games from a folder. Put it on a web host, or use weft play --web.");
  }
  const [engine, scripts] = await Promise.all([startEngine(), fetchScripts()]);
  const problem = engine.open(manifestText, scripts);
  if (problem) throw new Error(problem);
  const formatOf = formatChooser(Object.keys(manifest.files));
  let buffer = new Uint8Array(0);
  const connection: Connection = {
    // The player has read each reply before it sends again, so one buffer serves for all.
    send(request) {
      let length = 0;
      engine.handle(request, (size) => {
        if (size > buffer.length) buffer = new Uint8Array(2 * size);
        length = size;
        return buffer;
      });
      return buffer.subarray(0, length);
    },
    assetUrl: (path) => files.url(formatOf(gameDir + path)),
  };
  const storage = manifest.id || `${manifest.title} ${location.pathname.replace(/index\.html$/, "")}`;
  player = mountPlayer(parent, connection, {
    storage,
    title: manifest.title,
    language: manifest.language,
    ownsPage: true,
    forWriter: manifest.draft,
    problems: manifest.problems,
  });
  const copy = new OfflineCopy(storage, manifest, files, formatOf);
  setTimeout(() => copy.keep(""), copyAfter);
  addEventListener("online", () => copy.keep(""));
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
