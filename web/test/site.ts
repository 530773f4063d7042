// Exports games to a static host of the plainest kind, and opens them as a player would.
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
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
  let browser: Browser;
  const host = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname).replace(
      /\/$/,
      "/index.html",
    );
    try {
      const body = readFileSync(join(root, path));
      response.writeHead(200, { "Content-Type": types[extname(path)] ?? "application/octet-stream" }).end(body);
    } catch {
      faults.push(`not found: ${path}`);
      response.writeHead(404).end();
    }
  });

  beforeAll(async () => {
    await new Promise<void>((listening) => host.listen(0, "127.0.0.1", listening));
    browser = await launchBrowser();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser.close();
    host.close();
    for (const folder of folders) rmSync(folder, { recursive: true });
  });

  return {
    project(files: Record<string, string | Uint8Array>): string {
      folders.push(folderOf(files));
      return folders.at(-1) as string;
    },
    /** Exports a project to a sub-path of the host. */
    publish(name: string, project: string, ...flags: string[]): { url: string; report: string } {
      const report = weft("export", project, "--out", join(root, "games", name), ...flags);
      return { url: `http://127.0.0.1:${(host.address() as AddressInfo).port}/games/${name}/`, report };
    },
    /** Opens a game in a new profile. Motion is reduced unless the options say otherwise, so lines come whole. */
    async open(url: string, options: BrowserContextOptions = {}, prepare?: () => void): Promise<Page> {
      const context = await browser.newContext({ reducedMotion: "reduce", locale: "en-GB", ...options });
      if (prepare) await context.addInitScript(prepare);
      const page = await context.newPage();
      page.setDefaultTimeout(patience);
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => {
        if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`outside request: ${request.url()}`);
      });
      await page.goto(url);
      return page;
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
