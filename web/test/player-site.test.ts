// The exported files on their way to the player: packs, caches, formats and new editions.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { eventually } from "./harness";
import { hostSites, press, reads, recordSounds, sees, soundsOf, stageOf, svg, wav } from "./site";

const sites = hostSites();

function edition(name: string): string {
  const filler = Array.from({ length: 60 }, (_, i) => `Filler ${i}.`).join("\n");
  return sites.project({
    "weft.json": '{"id": "editions"}',
    "script.txt": `${name} one.\n[call more]\n${filler}`,
    "more.txt": `[bg {"ro" + "om"}] [music {"hu" + "m"}]\n${name} two.`,
    "player.css": ".weft-box { background: url(assets/paper.svg) }",
    "assets/paper.svg": svg("tan"),
    "assets/bg/room.svg": svg(name === "Old" ? "red" : "blue"),
    "assets/music/hum.wav": wav(name === "Old" ? 1 : 2),
  });
}

const keptOffline = (page: Page) => page.locator("html[data-offline]").waitFor();

async function playsWhole(page: Page, name: string): Promise<void> {
  await press(page, "New game");
  await reads(page, `${name} one.`);
  await sees(page, `${name} two.`);
  await eventually(() => stageOf(page)).toEqual(["assets/bg/room.svg"]);
  await eventually(() => soundsOf(page)).toEqual([name === "Old" ? 1 : 2]);
}

test("a game plays offline once loaded, and a new export replaces it whole", async () => {
  sites.network.expectsFailures = true;
  const page = await sites.open(sites.publish("offline", edition("Old")).url, {}, recordSounds);
  await keptOffline(page);
  sites.network.down = /./;
  await page.reload();
  await playsWhole(page, "Old");

  sites.publish("offline", edition("New"));
  Object.assign(sites.network, { down: undefined, asked: [] });
  await page.reload();
  await keptOffline(page);
  expect(sites.network.asked.filter((path) => path.endsWith(".wasm"))).toEqual([]);
  sites.network.down = /./;
  await page.reload();
  await playsWhole(page, "New");
});

test("a game with no pictures or sounds is kept offline too", async () => {
  await keptOffline(await sites.open(sites.publish("bare", sites.project({ "script.txt": "Hi." })).url));
});

test("a page never takes the files of another edition", async () => {
  const { url } = sites.publish("mixed", edition("Old"));
  const page = await sites.open(url, { serviceWorkers: "block" }, () => {
    Object.defineProperty(navigator, "onLine", { value: false }); // so that nothing is fetched ahead of need
  });
  await press(page, "New game");
  sites.publish("mixed", edition("New"));
  await reads(page, "Old one.");
  await page.getByRole("alert").getByText("A new version").waitFor();
  expect(await stageOf(page)).toEqual([]);
  await page.reload();
  await press(page, "Continue");
  await sees(page, "New two.");

  // Half of an upload has arrived.
  sites.publish("other", edition("Old"));
  cpSync(join(sites.folder("other"), "game/more.txt"), join(sites.folder("mixed"), "game/more.txt"));
  await page.reload();
  await page.getByRole("alert").getByText("game/more.txt is not the one that was exported").waitFor();
});

test("a host that changes line endings changes nothing", async () => {
  const { url } = sites.publish("endings", edition("Old"));
  const script = join(sites.folder("endings"), "game/script.txt");
  writeFileSync(script, readFileSync(script, "utf8").replaceAll("\n", "\r\n"));
  await playsWhole(await sites.open(url, {}, recordSounds), "Old");
});

test("packed pictures and sounds play", async () => {
  const files: Record<string, string | Uint8Array> = { "script.txt": '[bg {"p" + 700}] [music hum]\nPacked.' };
  for (let i = 0; i < 1100; i++) files[`assets/bg/p${i}.svg`] = svg(`#${String(i).padStart(6, "0")}`);
  files["assets/music/hum.wav"] = wav(1);
  const page = await sites.open(sites.publish("packed", sites.project(files)).url, {}, recordSounds);
  expect(readdirSync(sites.folder("packed"), { recursive: true }).length).toBeLessThan(20);
  await press(page, "New game");
  await eventually(() => stageOf(page)).toEqual(["assets/bg/p700.svg"]);
  await eventually(() => soundsOf(page)).toEqual([1]);
});

test("of a sound's formats, only one that the browser plays is fetched", async () => {
  const files = { "script.txt": "[music hum]\nHi.", "assets/music/hum.ogg": wav(1), "assets/music/hum.wav": wav(2) };
  const page = await sites.open(sites.publish("formats", sites.project(files)).url, {}, () => {
    HTMLMediaElement.prototype.canPlayType = (type) => (type.includes("ogg") ? "" : "maybe");
  });
  await keptOffline(page);
  expect(new Set(sites.network.asked.flatMap((path) => path.match(/hum\.\w+/) ?? []))).toEqual(new Set(["hum.wav"]));
});

test("a picture whose name is in decomposed Unicode is found", async () => {
  const files = { "script.txt": "[bg café]\nHi.", "assets/bg/cafe\u0301.svg": svg("tan") };
  const page = await sites.open(sites.publish("accents", sites.project(files)).url);
  await press(page, "New game");
  await eventually(() => stageOf(page)).toEqual(["assets/bg/cafe\u0301.svg"]);
});
