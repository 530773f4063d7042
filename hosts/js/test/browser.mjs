// Plays the installed package in Chromium: as it is, and bundled by Vite. Usage: node browser.mjs WEB, where WEB has those tools.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";

const web = process.argv[2];
const { chromium } = createRequire(join(web, "package.json"))("playwright-core");
const script = `<script type="module">
  import { createEngine } from "weft-engine";
  const engine = await createEngine();
  engine.query("twice", { n: "number" }, "number", ({ n }) => 2 * n);
  const game = engine.load({ "script.txt": "Ann: It is {twice(21)}." }).newGame();
  game.begin();
  document.title = [...game.events()].find((e) => e.kind === "line").text;
</script>`;
const imports = { "weft-engine": "/node_modules/weft-engine/dist/index.js" };
writeFileSync("plain.html", `<script type="importmap">${JSON.stringify({ imports })}</script>${script}`);
writeFileSync("index.html", script);
execFileSync(join(web, "node_modules/.bin/vite"), ["build", "--base=./", "--logLevel=error"], { stdio: "inherit" });

const types = { ".html": "text/html", ".js": "text/javascript" }; // and none for .wasm, as on some hosts
const server = createServer(({ url }, response) => {
  try {
    const body = readFileSync(join(".", new URL(url, "http://localhost").pathname));
    response.writeHead(200, { "Content-Type": types[extname(url)] ?? "application/octet-stream" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
try {
  for (const path of ["plain.html", "dist/index.html"]) {
    const page = await browser.newPage();
    page.on("pageerror", console.error);
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    await page.waitForFunction(() => document.title, null, { timeout: 120_000 });
    assert.equal(await page.title(), "It is 42.");
  }
} finally {
  await browser.close();
  server.close();
}
