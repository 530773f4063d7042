// An exported game's page: it fetches the engine and the scripts, and mounts the player on them.
import { el } from "./dom";
import { type Connection, type MountedPlayer, mountPlayer } from "./index";

/** What `weft export` writes into the page. */
interface Manifest {
  id: string;
  title: string;
  /** Changes whenever a file does, so that no cache mixes two editions. */
  edition: string;
  /** The one file of the project to run, and the script to start at; both may be empty. */
  file: string;
  start: string;
  language: string;
  /** Files that the engine reads, and those that only the page does. */
  scripts: string[];
  media: string[];
  /** Verbs and graphs that the engine must have been built with. */
  needs: string[];
}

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
let player: MountedPlayer | undefined;

function address(path: string): string {
  return `${path.split("/").map(encodeURIComponent).join("/")}?v=${manifest.edition}`;
}

async function get(path: string): Promise<Response> {
  const response = await fetch(address(path));
  if (!response.ok) throw new Error(`${path} could not be fetched (${response.status}).`);
  return response;
}

/** Browsers fail requests when thousands are open at once. */
async function fetchScripts(): Promise<Uint8Array[]> {
  const scripts: Uint8Array[] = [];
  const queue = manifest.scripts.entries();
  const work = async () => {
    for (const [i, path] of queue) scripts[i] = new Uint8Array(await (await get(`game/${path}`)).arrayBuffer());
  };
  await Promise.all(Array.from({ length: 24 }, work));
  return scripts;
}

async function startEngine(): Promise<Engine> {
  const go = new Go();
  const response = await get("weft.wasm");
  const type = { "Content-Type": "application/wasm" }; // which not every host gives
  const typed = response.headers.get("Content-Type") === type["Content-Type"];
  const wasm = typed ? response : new Response(response.body, { headers: type });
  const { instance } = await WebAssembly.instantiateStreaming(wasm, go.importObject);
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
    assetUrl: (path) => address(`game/${path}`),
  };
  const storage = manifest.id || `${manifest.title} ${location.pathname.replace(/index\.html$/, "")}`;
  player = mountPlayer(parent, connection, {
    storage,
    title: manifest.title,
    language: manifest.language,
    ownsPage: true,
  });
}

function stop(error: Error): void {
  player?.destroy();
  const message = el("p", { role: "alert" }, `The game cannot run. ${error.message}`);
  parent.replaceChildren(el("div", "weft-loading", el("h1", {}, manifest.title), message));
}

main().catch(stop);
