// The showcase in the other two engines, through WebDriver, and in a frame of another origin as itch.io shows it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { Builder, By, until, type WebDriver } from "selenium-webdriver";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { chromiumPath, eventually, patience, repository } from "./harness";
import { hostSites } from "./site";

const sites = hostSites();
const lines = ["At midnight the Water Board", "First, somebody has to go"] as const;

let showcase: string;
let framed: string;
beforeAll(() => {
  showcase = sites.publish("showcase", join(repository, "examples/showcase")).url;
  // To a browser, localhost and 127.0.0.1 are different sites.
  framed = showcase.replace("127.0.0.1", "localhost").replace("showcase", "store");
  mkdirSync(sites.folder("store"));
  const frame = `<iframe src="${showcase}index.html?v=1" width="960" height="600" allow="autoplay; fullscreen; gamepad"></iframe>`;
  writeFileSync(join(sites.folder("store"), "index.html"), `<link rel="icon" href="data:,">${frame}`);
});

/** What the test needs of a browser. Each step waits for what it names. */
interface Browsing {
  visit(): Promise<unknown>;
  click(selector: string): Promise<unknown>;
  find(selector: string, text?: string): Promise<unknown>;
}

async function playSaveAndReload({ visit, click, find }: Browsing): Promise<void> {
  await visit();
  await click(".weft-screen .weft-primary");
  await find(".weft-whole .weft-text", lines[0]);
  await find('.weft-background [data-file="assets/bg/river.svg"]');
  await click('[data-tool="save"]');
  await click('[data-slot="1"] .weft-slot-main');
  await find('[data-slot="1"]', lines[0]);
  await click(".weft-panel .weft-close");
  await click(".weft-next");
  await find(".weft-whole .weft-text", lines[1]);

  await visit();
  await click(".weft-screen .weft-primary");
  await find(".weft-text", lines[1]);
  await click('[data-tool="load"]');
  await click('[data-slot="1"] .weft-slot-main');
  await find(".weft-text", lines[0]);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Starts a driver, which is stopped with all that it started when the test ends. */
async function drive(command: (port: number) => string[], capabilities: object): Promise<WebDriver> {
  const port = await freePort();
  const [program = "", ...args] = command(port);
  const child: ChildProcess = spawn(program, args, { stdio: "ignore", detached: true });
  await once(child, "spawn").catch(() => expect.fail(`${program} is not installed: run scripts/test`));
  let driver: WebDriver | undefined;
  onTestFinished(async () => {
    await driver?.quit().catch(() => {});
    process.kill(-(child.pid as number));
  });
  const address = `http://127.0.0.1:${port}`;
  await eventually(async () => (await fetch(`${address}/status`)).ok).toBe(true);
  driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
  return driver;
}

const installedGecko = join(repository, ".tools/gecko/bin/geckodriver");

const engines = {
  Firefox: () =>
    drive(
      (port) => [existsSync(installedGecko) ? installedGecko : "geckodriver", `--port=${port}`, "--websocket-port=0"],
      {
        browserName: "firefox",
        "moz:firefoxOptions": { args: ["-headless"] },
      },
    ),
  WebKit: () =>
    drive((port) => ["xvfb-run", "-a", "WebKitWebDriver", `--port=${port}`], { browserName: "MiniBrowser" }),
};

function throughDriver(driver: WebDriver, url: string): Browsing {
  const holds = "return [...document.querySelectorAll(arguments[0])].some((e) => e.textContent.includes(arguments[1]))";
  return {
    async visit() {
      await driver.get("about:blank");
      await driver.get(url);
      if (url === framed) await driver.wait(until.ableToSwitchToFrame(0), patience);
    },
    async click(selector) {
      const element = await driver.wait(until.elementLocated(By.css(selector)), patience, selector);
      await driver.wait(until.elementIsVisible(element), patience, selector);
      await element.click();
    },
    find: (selector, text = "") =>
      driver.wait(() => driver.executeScript(holds, selector, text), patience, selector + text),
  };
}

test.each(Object.entries(engines))("%s plays, saves and reloads, by itself and in a frame", async (_, start) => {
  const driver = await start();
  await playSaveAndReload(throughDriver(driver, showcase));
  await driver.executeScript("localStorage.clear()");
  await playSaveAndReload(throughDriver(driver, framed));
});

test("Chromium plays, saves and reloads in a frame", async () => {
  // Chrome gives another site's frame storage. Debian's Chromium does so only when it allows third-party cookies.
  const preferences = { "Default/Preferences": '{"profile": {"cookie_controls_mode": 0}}' };
  const profile = await chromium.launchPersistentContext(sites.project(preferences), {
    executablePath: chromiumPath(),
  });
  onTestFinished(() => profile.close());
  const page = await profile.newPage();
  page.setDefaultTimeout(patience);
  const frame = page.frameLocator("iframe");
  await playSaveAndReload({
    visit: () => page.goto(framed),
    click: (selector) => frame.locator(selector).click(),
    find: (selector, hasText) => frame.locator(selector, { hasText }).waitFor(),
  });
});
