// Exports games to a static host of the plainest kind, and opens them as a player would.
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import type { Browser, BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { folderOf, launchBrowser, patience, weft } from "./harness";

/** It gives no type for .wasm, as some hosts do not. */
const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Sets up a host and a browser for a file of tests. A page that throws, or asks another host for anything, fails its test. */
export function hostSites() {
  const root = folderOf();
  const folders = [root];
  const faults: string[] = [];
  /** The paths that the host was asked for in this test. While `down` matches one, it is not answered. */
  const network = { asked: [] as string[], down: undefined as RegExp | undefined, expectsFailures: false };
  let browser: Browser;
  const host = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname).replace(
      /\/$/,
      "/index.html",
    );
    network.asked.push(path);
    if (network.down?.test(path)) {
      request.destroy();
      return;
    }
    try {
      const body = readFileSync(join(root, path));
      response.writeHead(200, { "Content-Type": types[extname(path)] ?? "application/octet-stream" }).end(body);
    } catch {
      if (!network.expectsFailures) faults.push(`not found: ${path}`);
      response.writeHead(404).end();
    }
  });

  beforeAll(async () => {
    await new Promise<void>((listening) => host.listen(0, "127.0.0.1", listening));
    browser = await launchBrowser();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    Object.assign(network, { asked: [], down: undefined, expectsFailures: false });
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser.close();
    host.close();
    for (const folder of folders) rmSync(folder, { recursive: true });
  });

  async function visit(context: BrowserContext, url: string): Promise<Page> {
    const page = await context.newPage();
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => {
      const expected = network.expectsFailures && message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !expected) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).port !== new URL(url).port && !request.url().startsWith("blob:")) {
        faults.push(`outside request: ${request.url()}`);
      }
    });
    await page.goto(url);
    return page;
  }

  const urlOf = (name: string) => `http://127.0.0.1:${(host.address() as AddressInfo).port}/games/${name}/`;

  return {
    network,
    urlOf,
    /** Returns the folder that the host serves at /games/NAME/. */
    folder: (name: string) => join(root, "games", name),
    /** Opens a game again, in another tab of a page's profile. */
    anotherTab: (page: Page, url = page.url()) => visit(page.context(), url),
    project(files: Record<string, string | Uint8Array>): string {
      folders.push(folderOf(files));
      return folders.at(-1) as string;
    },
    /** Exports a project to a sub-path of the host. */
    publish(name: string, project: string, ...flags: string[]): { url: string; report: string } {
      const report = weft("export", project, "--out", join(root, "games", name), ...flags);
      return { url: urlOf(name), report };
    },
    /** Opens a game in a new profile. Motion is reduced unless the options say otherwise, so lines come whole. */
    async open(url: string, options: BrowserContextOptions = {}, prepare?: () => void): Promise<Page> {
      const context = await browser.newContext({ reducedMotion: "reduce", locale: "en-GB", ...options });
      if (prepare) await context.addInitScript(prepare);
      return visit(context, url);
    },
  };
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).last().click();
}

/** Waits until the text box holds a text. */
export function sees(page: Page, text: string): Promise<void> {
  return page.locator(".weft-text", { hasText: text }).waitFor();
}

/** Goes on through lines, each once it shows. */
export async function reads(page: Page, ...lines: string[]): Promise<void> {
  for (const line of lines) {
    await sees(page, line);
    await press(page, "Next");
  }
}

export function slot(page: Page, name: number | string): Locator {
  return page.locator(`[data-slot="${name}"] .weft-slot-main`);
}

export async function saveIn(page: Page, name: number): Promise<void> {
  await press(page, "Save");
  await slot(page, name).click();
}

/** Lists the pictures on the stage: a file or a [placeholder], and for a character its place. */
export function stageOf(page: Page): Promise<string[]> {
  return page.locator(".weft > .weft-stage .weft-picture:visible:not(:empty)").evaluateAll((pictures) =>
    pictures.map((picture) => {
      const file = picture.querySelector<HTMLElement>("[data-file]")?.dataset.file;
      const at = picture.closest<HTMLElement>(".weft-actor")?.dataset.at;
      return `${file ?? `[${picture.textContent}]`} ${at ?? ""}`.trim();
    }),
  );
}

/** Run before a page loads, this makes it list the length of each sound that it starts, for `soundsOf`. */
export function recordSounds(): void {
  const started: number[] = [];
  Object.assign(window, { started });
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    started.push(Math.round(this.buffer?.duration ?? 0));
    start.call(this);
  };
}

export function soundsOf(page: Page): Promise<number[]> {
  return page.evaluate(() => Reflect.get(window, "started"));
}

export const phone = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } };

export function hears(page: Page): Promise<string[]> {
  return page.locator(".weft-live p").allTextContents();
}

export function svg(color: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="9"><path d="M0 0h16v9H0z" fill="${color}"/></svg>`;
}

/** Returns a WAV file of silence. */
export function wav(seconds: number): Uint8Array {
  const rate = 8000;
  const file = Buffer.alloc(44 + rate * seconds, 128);
  file.write("RIFF....WAVEfmt ");
  file.write("data", 36);
  const fields = { 4: file.length - 8, 16: 16, 20: 0x10001, 24: rate, 28: rate, 32: 0x80001, 40: file.length - 44 };
  for (const [offset, value] of Object.entries(fields)) file.writeUInt32LE(value, Number(offset));
  return file;
}
