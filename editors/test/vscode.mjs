// Edits and plays a script in code-server with the packed extension. Usage: node vscode.mjs EXTENSION.vsix [SCREENSHOT.png]
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const { chromium } = createRequire(new URL("../../web/", import.meta.url))("playwright-core");
const [extension, screenshot] = process.argv.slice(2);
const home = mkdtempSync(join(tmpdir(), "weft-vscode-"));
const project = join(home, "story");
mkdirSync(project);
mkdirSync(join(home, "data/User"), { recursive: true });
writeFileSync(join(project, "weft.json"), "{}");
writeFileSync(
  join(project, "script.txt"),
  "[var gold = 3]\n# market\nOda: 😀 You have {gold}.\n* [show_if gold > 1] Stay -> markte\n* Leave\n    Oda: Mind the step.\n",
);
writeFileSync(
  join(home, "data/User/settings.json"),
  JSON.stringify({
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "terminal.integrated.gpuAcceleration": "off",
    "extensions.autoCheckUpdates": false,
    "files.autoSave": "off",
  }),
);

const which = (command) => execFileSync("which", [command], { encoding: "utf8" }).trim();
// code-server needs the Node that was installed beside it.
const PATH = `${dirname(which("code-server"))}:${process.env.PATH}`;
const env = { ...process.env, PATH, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, EXTENSIONS_GALLERY: "{}" };
const own = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
execFileSync("code-server", [...own, "--install-extension", extension], { env });
const alone = ["--auth", "none", "--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
const server = spawn("code-server", [...own, ...alone, "--bind-addr", "127.0.0.1:0"], { env, detached: true });
const executablePath = process.env.CHROMIUM ?? which("chromium");
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1400, height: 850 } });
page.setDefaultTimeout(120_000);

async function address() {
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
    const found = /http:\/\/127\.0\.0\.1:\d+/.exec(chunk.toString());
    if (found) return found[0];
  }
  assert.fail("code-server has ended");
}

const line = (text) => page.locator(".view-line", { hasText: text });

try {
  const origin = await address();
  await page.route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  await page.goto(`${origin}/?folder=${project}`);
  await page.getByRole("treeitem", { name: "script.txt" }).dblclick();
  await page.locator(".squiggly-error").waitFor();
  await page.locator("#status\\.editor\\.mode", { hasText: "Weft" }).waitFor();

  await line("markte").click();
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Control+Space");
  await page.locator(".suggest-widget .monaco-list-row", { hasText: "market" }).waitFor();
  await page.keyboard.press("Tab");
  await line("-> market").waitFor();
  await page.locator(".squiggly-error").waitFor({ state: "detached" });

  await line("Mind the step").click();
  await page.keyboard.press("Control+End"); // the empty line below it
  await page.getByRole("button", { name: "Play from the Cursor" }).click();
  await page.locator(".xterm-rows", { hasText: "Mind the step." }).waitFor();
  assert.doesNotMatch(await page.locator(".xterm-rows").innerText(), /You have/);

  await page.getByRole("button", { name: "Open the Story Map" }).click();
  await page.frameLocator("iframe.webview").frameLocator("#active-frame").getByText("market").first().waitFor();
  console.log("VS Code: findings, completion, playing from the cursor and the story map work.");
} finally {
  if (screenshot) await page.screenshot({ path: screenshot });
  await browser.close();
  process.kill(-server.pid);
  await once(server, "exit");
}
