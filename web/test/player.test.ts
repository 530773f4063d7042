import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { eventually, repository, serveWeft, weft } from "./harness";
import { hears, hostSites, press, saveIn, sees, stageOf, svg, wav } from "./site";

const sites = hostSites();

const story = {
  "weft.json": JSON.stringify({ title: "Two <b>Doors</b>", characters: { ann: { name: "Ann", color: "#e66" } } }),
  "script.txt": `[bg hall] [music hum]
Two doors.
[char ann glad at=left] [char bo grim at=right]
ann: Which {@b}one{@/b}?
* The red door
    [bg red] [char bo hide]
    It is warm here.
    You stay for good.
    -> END
* [disable_if true] The window
* The blue door
[input name "Your name?" default=Kit]
ann: Hurry, {name}!
[timer t start 0.5 late]
Jump?
* Jump -> END
# late
Too late.
`,
  "player.css": ".weft-box { border-radius: 3px; }",
  "assets/bg/hall.svg": svg("gray"),
  "assets/bg/red.svg": svg("red"),
  "assets/char/ann/glad.svg": svg("green"),
  "assets/music/hum.wav": wav(1),
};

let game: { url: string; report: string };
beforeAll(() => {
  game = sites.publish("doors", sites.project(story));
});

async function toMenu(page: Page): Promise<Page> {
  await press(page, "New game");
  await sees(page, "Two doors.");
  await press(page, "Next");
  await sees(page, "Which one?");
  return page;
}

const menuStage = ["assets/bg/hall.svg", "assets/char/ann/glad.svg left", "[bo/grim] right"];

test("the export is within its budget", () => {
  expect(Number(game.report.match(/([\d.]+) MB gzipped before assets/)?.[1])).toBeLessThan(2.2);
});

test("plays to one ending by touch, and to another by keyboard alone", async () => {
  const page = await toMenu(await sites.open(game.url, { hasTouch: true, viewport: { width: 360, height: 640 } }));
  expect(await page.getByRole("button", { name: "The window" }).isDisabled()).toBe(true);
  expect(await page.locator(".weft-box").evaluate((box) => getComputedStyle(box).borderRadius)).toBe("3px");
  await page.getByRole("button", { name: "The red door" }).tap();
  for (const line of ["It is warm here.", "You stay for good."]) {
    await sees(page, line);
    await page.touchscreen.tap(line.length * 10, 100); // two in one place would be a double tap
  }
  await page.getByRole("heading", { name: "The End" }).waitFor();

  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await keys("Space", "ArrowDown", "Enter");
  await sees(page, "Two doors.");
  await keys("Space", "ArrowDown", "ArrowDown", "Enter");
  await page.keyboard.type("<img src=x> {@b}\n");
  await sees(page, "Hurry, <img src=x> {@b}!");
  await keys("Space");
  await sees(page, "Too late.");
  await keys("l");
  await eventually(() => page.locator(".weft-history li").allTextContents()).toContain("AnnHurry, <img src=x> {@b}!");
  expect(await page.locator("img[src=x], b").count()).toBe(0);
  await keys("Escape", "Space");
  await page.getByRole("heading", { name: "The End" }).waitFor();
});

test("a save and the autosave resume with the same stage after a reload", async () => {
  const page = await toMenu(await sites.open(game.url));
  await eventually(() => stageOf(page)).toEqual(menuStage);
  await saveIn(page, 2);
  await page.locator('[data-slot="2"]', { hasText: "Ann: Which one?" }).locator("img").first().waitFor();
  await press(page, "Close");
  await press(page, "The red door");
  await sees(page, "It is warm here.");

  await page.reload();
  await press(page, "Continue");
  await sees(page, "It is warm here.");
  await eventually(() => stageOf(page)).toEqual(["assets/bg/red.svg", "assets/char/ann/glad.svg left"]);

  await page.reload();
  await press(page, "Load");
  await page.locator('[data-slot="2"] .weft-slot-main').click();
  await sees(page, "Which one?");
  await eventually(() => stageOf(page)).toEqual(menuStage);
  await press(page, "The red door");
  await press(page, "Back");
  await eventually(() => stageOf(page)).toEqual(menuStage);
});

test("a new game keeps the last one's autosave, and skips only what was read", async () => {
  const page = await toMenu(await sites.open(game.url));
  await press(page, "The red door");
  await sees(page, "It is warm here.");
  await page.reload();
  await press(page, "New game");
  await press(page, "Skip");
  await press(page, "The red door");
  await press(page, "Skip");
  await sees(page, "You stay for good.");
  expect(await page.getByRole("button", { name: "Skip" }).getAttribute("aria-pressed")).toBe("false");
  await page.reload();
  await press(page, "Load");
  await page.locator('[data-slot="earlier"]', { hasText: "It is warm here." }).waitFor();
});

test("a screen reader hears each line once and whole, however it is typed", async () => {
  const page = await sites.open(game.url, { reducedMotion: "no-preference" });
  await press(page, "New game");
  await eventually(() => hears(page)).toEqual(["Two doors."]);
  await page.locator(".weft-whole").waitFor();
  await press(page, "Next");
  await page.getByRole("button", { name: "The red door" }).waitFor();
  const choices = "Choices\n1. The red door\n2. The window (unavailable)\n3. The blue door";
  await eventually(() => hears(page)).toEqual(["Two doors.", "Ann: Which one?", choices]);
  expect((await page.locator("body").ariaSnapshot()).match(/Which/g)).toHaveLength(1);
});

test("full storage is reported, and loses no save", async () => {
  const page = await toMenu(await sites.open(game.url));
  await saveIn(page, 1);
  await press(page, "Close");
  await press(page, "The blue door");
  await page.keyboard.type(`${"Long".repeat(30)}\n`);
  await page.evaluate(() => {
    for (let size = 1 << 22, i = 0; size >= 1; i++) {
      try {
        localStorage.setItem(`${i}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await saveIn(page, 1);
  await press(page, "Replace");
  await page.getByRole("alert").getByText("storage is full").waitFor();
  await page.reload();
  await press(page, "Load");
  await page.locator('[data-slot="1"] .weft-slot-main').click();
  await sees(page, "Which one?");
});

test("with storage blocked, the player is told, and a file carries the game to another browser", async () => {
  const block = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  const blocked = await toMenu(await sites.open(game.url, {}, block));
  await blocked.getByRole("alert").getByText("blocks storage").waitFor();
  await press(blocked, "Save");
  const [download] = await Promise.all([blocked.waitForEvent("download"), press(blocked, "Export saves")]);
  const exported = readFileSync(await download.path(), "utf8");

  const page = await sites.open(game.url);
  const give = async (text: string, told: string) => {
    const file = { name: "saves.json", mimeType: "application/json", buffer: Buffer.from(text) };
    await page.locator("input[type=file]").setInputFiles(file);
    await page.getByRole("alert").getByText(told).waitFor();
  };
  await press(page, "Load");
  await give("<html>", "holds no saves");
  await give(exported.slice(0, -9), "holds no saves");
  await give(exported.replace(/\\"version\\": ?\d/, '\\"version\\":99'), "cannot be loaded");
  await give(exported, "Saves imported: 1");
  await give(exported, "Saves imported: 0");
  await page.locator('[data-slot="auto"] .weft-slot-main').click();
  await eventually(() => stageOf(page)).toEqual(menuStage);
});

test("games on one host keep their saves apart", async () => {
  const other = sites.publish("other", sites.project({ "script.txt": "Other." }));
  const page = await toMenu(await sites.open(game.url));
  await page.goto(other.url);
  await page.getByRole("button", { name: "New game" }).waitFor();
  expect(await page.getByRole("button", { name: "Continue" }).count()).toBe(0);
});

test("the language changes in mid-line, and auto waits for the voice", async () => {
  const project = sites.project({
    "script.txt": "One,[n += 1]{@w600} two.\n[voice long]\nSpoken.\nCounted {n}.\n* Stop",
    "assets/voice/long.wav": wav(3),
  });
  weft("locale", "extract", project, "ar");
  const catalog = join(project, "locales/ar.po");
  writeFileSync(catalog, readFileSync(catalog, "utf8").replace(/( two\."\nmsgstr) ""/, '$1 "واحد،{@w600} اثنان."'));
  const page = await sites.open(sites.publish("voiced", project).url, { reducedMotion: "no-preference" }, () => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      this.addEventListener("ended", () => document.body.setAttribute("data-heard", ""));
      start.call(this);
    };
  });
  await press(page, "New game");
  await sees(page, "One,");
  await press(page, "Settings");
  await page.getByLabel("Auto delay").fill("0.5");
  await page.getByLabel("Language").selectOption("ar");
  await press(page, "Close");
  await sees(page, "واحد، اثنان.");
  expect(await page.locator(".weft").getAttribute("dir")).toBe("rtl");
  expect(await page.locator(".weft-text .weft-unseen").textContent()).toContain("اثنان");
  await press(page, "Next");
  await press(page, "Auto");
  await sees(page, "Counted 1.");
  expect(await page.locator("body").getAttribute("data-heard")).toBe("");
});

test("a StoryFlow line has its title, blocks, portrait, audio and input options", async () => {
  const wire = (source: string, from: string, target: string, to = "") => ({
    source,
    target,
    sourceHandle: `source-${source}-${from}`,
    targetHandle: `target-${target}-${to}`,
  });
  const choices = [
    { id: "a", text: "Nights", inputType: "integer", defaultValue: 1 },
    { id: "b", text: "Room", inputType: "enum", enumValues: ["Attic", "Cellar"], defaultValue: "Attic" },
    { id: "c", text: "Breakfast", inputType: "boolean" },
    { id: "d", text: "Sign" },
  ];
  const nodes = [
    { id: "0", type: "start" },
    { id: "1", type: "dialogue", text: "Knock.", image: "inn", audio: "knock", audioAdvanceOnEnd: true },
    { id: "2", type: "dialogue", title: "The Inn", text: "Staying {nights}?", character: "host.sfc", choices },
    { id: "3", type: "setInt", variable: "n" },
    { id: "4", type: "dialogue", text: "{nights} it is.", textBlocks: [{ id: "k", text: "She finds a key." }] },
  ];
  const asset = (id: string, type: string, path: string) => ({ [id]: { id, type, path } });
  const project = sites.project({
    "project.json": JSON.stringify({ startupScript: "main.json", metadata: { title: "Inn" } }),
    "characters.json": JSON.stringify({
      characters: { "host.sfc": { name: "Host", image: "face", variables: {} } },
      assets: asset("face", "image", "images/face.svg"),
    }),
    "main.json": JSON.stringify({
      startNode: "0",
      nodes: Object.fromEntries(nodes.map((node) => [node.id, node])),
      connections: [
        wire("0", "", "1"),
        wire("1", "", "2"),
        wire("2", "a", "3"),
        wire("2", "integer-value-a", "3", "integer-2"),
        wire("2", "d", "4"),
      ],
      variables: { n: { id: "n", name: "nights", type: "integer", value: 1 } },
      assets: { ...asset("inn", "image", "images/inn.svg"), ...asset("knock", "audio", "audio/knock.wav") },
    }),
    "images/face.svg": svg("tan"),
    "images/inn.svg": svg("teal"),
    "audio/knock.wav": wav(1),
  });
  const page = await sites.open(sites.publish("inn", project).url);
  await press(page, "New game");
  await sees(page, "Staying 1?");
  await eventually(() => stageOf(page)).toEqual(["images/inn.svg"]);
  expect(await page.locator(".weft-heading").textContent()).toBe("The Inn");
  expect(await page.locator(".weft-portrait img").getAttribute("data-file")).toBe("images/face.svg");
  await page.getByLabel("Nights").fill("3");
  await page.keyboard.press("Tab");
  await sees(page, "Staying 3?");
  expect(await page.evaluate(() => document.activeElement?.tagName)).toBe("SELECT");
  await page.getByLabel("Room").selectOption("Cellar");
  await page.getByLabel("Breakfast").check();
  await press(page, "Sign");
  await sees(page, "3 it is.");
  expect(await page.locator(".weft-block").textContent()).toBe("She finds a key.");
});

test("a scene takes keys, and starts a story", async () => {
  const page = await sites.open(sites.publish("guard", join(repository, "examples/guard")).url);
  await press(page, "New game");
  await page.getByRole("img", { name: "Press Space beside the guard" }).waitFor();
  await page.keyboard.down("ArrowRight");
  // The key is let go inside the page, in the frame in which the hero's colour comes near the guard.
  await page.waitForFunction(() => {
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    const { width, height } = canvas;
    const row = canvas.getContext("2d")?.getImageData(width / 2 + height / 6, height * 0.56, width / 4, 1).data;
    const near = row?.some((red, i) => i % 4 === 0 && red === 94);
    return near && dispatchEvent(new KeyboardEvent("keyup", { code: "ArrowRight" }));
  });
  await page.keyboard.press("Space");
  await page.locator(".weft-speaker", { hasText: "Guard" }).waitFor();
});

test("a game's own verbs are built in, and never dropped in silence", async () => {
  const verbs = { twice: { pure: true, params: { n: "number" }, outputs: { result: "number" } } };
  const project = sites.project({ "weft.json": JSON.stringify({ verbs }), "script.txt": "It is {twice(21)}." });
  expect(() => sites.publish("verbs", project)).toThrow(/own verbs: twice/);
  const page = await sites.open(
    sites.publish("verbs", project, "--engine", join(repository, "browser/testdata/ownverbs")).url,
  );
  await press(page, "New game");
  await sees(page, "It is 42.");
});

test("a game's own verbs can call the page, and know the date and the time zone", async () => {
  const text = { pure: true, outputs: { result: "string" } };
  const verbs = { today: text, page: { ...text, params: { function: "string", text: "string" } } };
  const script = `{today()}, {page("encodeURI", "é")}, {page("no.such", "")}.\n-> CAFE\u0301\n# café\nFound.`;
  const project = sites.project({ "weft.json": JSON.stringify({ verbs }), "script.txt": script });
  const { url } = sites.publish("page", project, "--engine", join(repository, "browser/testdata/ownverbs"));
  const page = await sites.open(url, { timezoneId: "Asia/Kolkata" });
  await press(page, "New game");
  await sees(page, `${new Date().getFullYear()} +0530, %C3%A9, no.such: the page has no such function.`);
  await press(page, "Next");
  await sees(page, "Found.");
});

test("a project with an error is not exported", () => {
  expect(() => sites.publish("broken", sites.project({ "script.txt": "Hi.\n-> nowhere" }))).toThrow(/script.txt:2:/);
});

test("play --web serves the game, and a reload shows an edit or its mistake", async () => {
  const project = sites.project({ "script.txt": "Before." });
  const server = await serveWeft("play", "--web", "--no-open", "--port", "0", project);
  try {
    const page = await sites.open(server.url);
    await press(page, "New game");
    await sees(page, "Before.");
    writeFileSync(join(project, "script.txt"), "After.");
    await page.reload();
    await press(page, "New game");
    await sees(page, "After.");
    writeFileSync(join(project, "script.txt"), "After.\n* Go -> later");
    writeFileSync(join(project, "later.txt"), "[if]");
    await page.reload();
    await page.getByRole("alert").getByText("later.txt:1:").waitFor();
  } finally {
    await server.stop();
  }
});
