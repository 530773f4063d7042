import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { eventually } from "./harness";
import { hostSites, press, reads, saveIn, sees, slot } from "./site";

const sites = hostSites();
const line = (n: number) => `Line ${n}.`;
const lines = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, i) => line(from + i));

let url: string;
beforeAll(() => {
  const story = { "weft.json": '{"id": "lines"}', "script.txt": lines(1, 20).join("\n") };
  url = sites.publish("lines", sites.project(story)).url;
});

async function playTo(page: Page, n: number): Promise<Page> {
  await press(page, "New game");
  await reads(page, ...lines(1, n - 1));
  await sees(page, line(n));
  return page;
}

/** Leaves the page, which is when it autosaves. */
const leave = (page: Page) => page.goto(`${url}index.html`);
const autosaved = (page: Page) => page.evaluate(() => localStorage.getItem("weft:lines:save:auto"));

async function skipsTo(page: Page, n: number): Promise<void> {
  await press(page, "New game");
  await press(page, "Skip");
  await sees(page, line(n));
  await eventually(() => page.getByRole("button", { name: "Skip" }).getAttribute("aria-pressed")).toBe("false");
  await sees(page, line(n));
}

async function importFile(page: Page, text: string, told: string): Promise<void> {
  const file = { name: "saves.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").setInputFiles(file);
  await page.getByRole("alert").getByText(told).waitFor();
}

test("a tab that has not moved writes nothing over another's game and read marks", async () => {
  const idle = await playTo(await sites.open(url), 2);
  await eventually(() => autosaved(idle)).toContain(line(2));
  await leave(await playTo(await sites.anotherTab(idle), 9));
  await leave(idle);
  await press(idle, "Continue");
  await sees(idle, line(9));
  await leave(idle);
  await skipsTo(idle, 10);
});

test("Continue on a title screen that was left open takes up the other tab's game", async () => {
  const idle = await playTo(await sites.open(url), 2);
  await press(idle, "Settings");
  await press(idle, "Title screen");
  await leave(await playTo(await sites.anotherTab(idle), 4));
  await eventually(() => autosaved(idle)).toContain(line(4));
  await press(idle, "Continue");
  await sees(idle, line(4));
});

test("two tabs that both move keep both games", async () => {
  const first = await playTo(await sites.open(url), 2);
  await eventually(() => autosaved(first)).toContain(line(2));
  await leave(await playTo(await sites.anotherTab(first), 6));
  await reads(first, line(2));
  await leave(first);
  await press(first, "Load");
  await slot(first, "auto").getByText(line(3)).waitFor();
  await slot(first, "earlier").getByText(line(6)).waitFor();
});

test("an open Save page sees another tab's save, and a double click does not answer its question", async () => {
  const page = await playTo(await sites.open(url), 1);
  await press(page, "Save");
  await saveIn(await playTo(await sites.anotherTab(page), 3), 1);
  await slot(page, 1).getByText(line(3)).waitFor();
  await slot(page, 1).click();
  const box = await page.getByRole("button", { name: "Replace" }).boundingBox();
  await press(page, "Cancel");
  await page.mouse.dblclick((box?.x ?? 0) + 20, (box?.y ?? 0) + 20);
  await press(page, "Cancel");
  await slot(page, 1).getByText(line(3)).waitFor();

  // A tab is not told of every write, so the slot is looked at again.
  await page.evaluate(() => localStorage.setItem("weft:lines:save:2", localStorage["weft:lines:save:1"]));
  await slot(page, 2).click();
  await page.getByRole("alert").getByText("Another tab").waitFor();
  await slot(page, 2).getByText(line(3)).waitFor();
});

test("loading an early slot again and again keeps the furthest autosave", async () => {
  const page = await playTo(await sites.open(url), 1);
  await saveIn(page, 1);
  await press(page, "Close");
  await reads(page, ...lines(1, 7));
  for (const further of [1, 2, 3, 1]) {
    await press(page, "Load");
    await slot(page, 1).click();
    await reads(page, ...lines(1, further));
  }
  await leave(page);
  await press(page, "Load");
  await slot(page, "furthest").click();
  await sees(page, line(8));
});

test("a file keeps slot numbers and read marks, and one outdated save does not block the others", async () => {
  const from = await playTo(await sites.open(url), 2);
  await saveIn(from, 2);
  await press(from, "Close");
  await reads(from, ...lines(2, 4));
  await saveIn(from, 5);
  const [download] = await Promise.all([from.waitForEvent("download"), press(from, "Export saves")]);
  const file = JSON.parse(readFileSync(await download.path(), "utf8"));
  file.saves = file.saves.slice(0, 2);
  file.saves.unshift({ slot: "1", data: file.saves[0].data.replace(/"version": ?\d+/, '"version":99') });

  const page = await sites.open(url);
  await press(page, "Load");
  await importFile(page, JSON.stringify(file), "Saves imported: 2");
  expect(await page.getByRole("alert").innerText()).toMatch(/do not fit this version of the game: 1\s*×$/);
  await slot(page, 2).getByText(line(2)).waitFor();
  await slot(page, 5).getByText(line(5)).waitFor();
  await leave(page);
  await skipsTo(page, 6);
});

test("the first release's storage and file of saves open", async () => {
  const released = JSON.parse(readFileSync(join(import.meta.dirname, "testdata/first-release.json"), "utf8"));
  const page = await sites.open(url);
  await page.evaluate((stored) => Object.assign(localStorage, stored), released.storage);
  await page.reload();
  await press(page, "Continue");
  await sees(page, line(4));
  await press(page, "Load");
  await slot(page, 2).click();
  await sees(page, line(2));
  await page.reload();
  await skipsTo(page, 5);

  const other = await sites.open(url);
  await press(other, "Load");
  await importFile(other, released.file, "Saves imported: 2");
  await slot(other, 1).click();
  await sees(other, line(2));
});
