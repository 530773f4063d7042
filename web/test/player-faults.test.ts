// What a real hand, a small screen and a poor network do to the player.
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { eventually, repository } from "./harness";
import { hostSites, phone, press, reads, recordSounds, sees, soundsOf, stageOf, svg, wav } from "./site";

const sites = hostSites();

const script = `Pick.
* Reply
    The reply.
    After it.
* Name
    Before the question.
    [input name "Your name?" default=Kit]
    Hello, {name}.
    Bye.
* Race
    [timer t start 1.5 late]
    [input word "Quick?"]
* Long
    ${"Word ".repeat(200)}Last.
    ${"Then a menu. ".repeat(20)}
${["One", "Two", "Three", "Four", "Five"].map((n) => `    * ${n}, an option that takes up some room`).join("\n")}
* Far
    [bg far] [music far]
    Far away.
* Fail
    [call script#deep]
-> END
# late
[input other "Slowly?"]
-> END
# deep
[call deep]
`;

let url: string;
beforeAll(() => {
  const files = { "script.txt": script, "assets/bg/far.svg": svg("blue"), "assets/music/far.wav": wav(2) };
  url = sites.publish("faults", sites.project(files)).url;
});

async function start(page: Page, option?: string): Promise<Page> {
  await press(page, "New game");
  await sees(page, "Pick.");
  if (option) await press(page, option);
  return page;
}

const shown = (page: Page) => page.locator(".weft-text").textContent();

/** Presses Enter as a keyboard reports it, at these milliseconds, however slow the machine is. */
async function enterAt(page: Page, times: number[], held = false): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const now = Date.now() / 1000;
  for (const [i, time] of times.entries()) {
    const key = { key: "Enter", code: "Enter", windowsVirtualKeyCode: 13, timestamp: now + time / 1000 };
    await session.send("Input.dispatchKeyEvent", { ...key, type: "keyDown", text: "\r", autoRepeat: held && i > 0 });
    if (!held || i === times.length - 1) await session.send("Input.dispatchKeyEvent", { ...key, type: "keyUp" });
  }
}

/** Reports whether the middle of an element is on the screen, with nothing over it. */
function reachable(element: Locator): Promise<boolean> {
  return element.evaluate((self) => {
    const { x, y, width, height } = self.getBoundingClientRect();
    return self.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

test("a tap on an on-screen key does not hit what appears under it", async () => {
  const page = await sites.open(sites.publish("guard", join(repository, "examples/guard")).url, phone);
  await press(page, "New game");
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => {
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    const { width, height } = canvas;
    const unit = width / 800;
    const row = canvas
      .getContext("2d")
      ?.getImageData(width / 2 + 100 * unit, height / 2 + 36 * unit, width / 4, 1).data;
    const near = row?.some((red, i) => i % 4 === 0 && red === 94);
    return near && dispatchEvent(new KeyboardEvent("keyup", { code: "ArrowRight" }));
  });
  const key = await page.getByRole("button", { name: "Space" }).boundingBox();
  const session = await page.context().newCDPSession(page);
  const timestamp = Date.now() / 1000;
  const touchPoints = [{ x: (key?.x ?? 0) + 30, y: (key?.y ?? 0) + 50 }];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
  await page.locator(".weft-speaker").waitFor();
  const first = await shown(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.05 });
  await page.evaluate(() => new Promise(requestAnimationFrame));
  expect([await shown(page), await page.getByRole("dialog").count()]).toEqual([first, 0]);
});

test("a double click or a double Enter on an option does not skip the reply", async () => {
  const page = await start(await sites.open(url));
  await page.getByRole("button", { name: "Reply" }).dblclick();
  expect(await shown(page)).toBe("The reply.");
  await press(page, "Back");
  await page.getByRole("button", { name: "Reply" }).focus();
  await enterAt(page, [0, 150]);
  expect(await shown(page)).toBe("The reply.");
  await enterAt(page, [2000]);
  await sees(page, "After it.");
});

test.each([
  ["doubled", [0, 150, 300], false],
  ["held", [0, 500, 530, 560], true],
])("a %s Enter does not answer an input unseen, or skip what follows it", async (_, times, held) => {
  const page = await start(await sites.open(url), "Name");
  await sees(page, "Before the question.");
  await enterAt(page, times, held);
  expect(await page.getByLabel("Your name?").count()).toBe(1);
  await page.keyboard.type("Al");
  await enterAt(page, times.slice(0, held ? undefined : 2), held);
  expect(await shown(page)).toBe("Hello, Al.");
});

test("an input does not hold what was typed into the one before", async () => {
  const page = await start(await sites.open(url));
  await page.evaluate(() =>
    document.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLInputElement && target.labels?.[0]?.textContent === "Quick?") target.value = "secr";
    }),
  );
  await press(page, "Race");
  expect(await page.getByLabel("Slowly?").inputValue()).toBe("");
});

test("a picture and a track come in when the network is back", async () => {
  Object.assign(sites.network, { down: /far\.(svg|wav)/, expectsFailures: true });
  const page = await start(await sites.open(url, {}, recordSounds), "Far");
  await sees(page, "Far away.");
  const before = sites.network.asked.length;
  await eventually(() => new Set(sites.network.asked.slice(before).filter((path) => /far\./.test(path))).size).toBe(2);
  expect([await stageOf(page), await soundsOf(page)]).toEqual([[], []]);
  sites.network.down = undefined;
  await eventually(() => stageOf(page)).toEqual(["assets/bg/far.svg"]);
  await eventually(() => soundsOf(page)).toEqual([2]);
});

test("on a phone with large text, taps go through all of a long line and its menu", async () => {
  const page = await sites.open(url, phone);
  await press(page, "Settings");
  await page.getByLabel("Text size").fill("1.6");
  await press(page, "Close");
  await start(page, "Long");
  await sees(page, "Last.");
  const more = page.getByRole("button", { name: "More" });
  const tapThrough = async () => {
    expect(await page.locator(".weft-sheet").evaluate((sheet) => sheet.scrollTop)).toBeLessThan(10);
    const line = await shown(page);
    await more.waitFor();
    while (await more.isVisible()) await page.mouse.click(180, 200);
    expect(await shown(page)).toBe(line);
  };
  await tapThrough();
  expect(await reachable(page.getByRole("button", { name: "Next" }))).toBe(true);
  await page.mouse.click(180, 200);
  await sees(page, "Then a menu.");
  const [first, last] = [page.getByRole("button", { name: "One," }), page.getByRole("button", { name: "Five," })];
  expect((await first.boundingBox())?.y).toBeGreaterThan((await page.locator(".weft-text").boundingBox())?.y ?? 0);
  await page.keyboard.press("Space");
  await eventually(async () => {
    await page.keyboard.press("Space");
    return reachable(last);
  }).toBe(true);
});

test("the text size slider stays under the pointer while it is dragged", async () => {
  const page = await sites.open(url);
  await press(page, "Settings");
  const slider = page.getByLabel("Text size");
  const box = await slider.boundingBox();
  if (!box) throw new Error("the slider is not shown");
  const values: number[] = [];
  await page.mouse.move(box.x + 2, box.y + box.height / 2);
  await page.mouse.down();
  for (let x = 0; x <= box.width + 1; x += box.width / 10) {
    await page.mouse.move(box.x + x, box.y + box.height / 2);
    values.push(Number(await slider.inputValue()));
    expect(await slider.boundingBox()).toEqual(box);
  }
  await page.mouse.up();
  expect(values).toEqual(values.toSorted());
  expect(await page.locator(".weft").evaluate((root) => root.style.getPropertyValue("--weft-scale"))).toBe("1.6");
});

test.each([{}, phone])("a problem covers no button", async (device) => {
  const page = await start(await sites.open(url, device), "Fail");
  await page.getByRole("alert").getByText("script.txt").waitFor();
  await press(page, "Load");
  for (const name of ["Export saves", "Import saves"]) {
    const button = page.getByRole("button", { name });
    await button.scrollIntoViewIfNeeded();
    expect(await reachable(button)).toBe(true);
  }
});

test("History and Back work on The End", async () => {
  const page = await start(await sites.open(url), "Reply");
  await reads(page, "The reply.", "After it.");
  await page.getByRole("heading", { name: "The End" }).waitFor();
  await press(page, "History");
  await page.locator(".weft-history").getByText("After it.").waitFor();
  await press(page, "Close");
  await press(page, "Back");
  await page.getByRole("button", { name: "Next" }).waitFor();
  expect(await shown(page)).toBe("After it.");
});
