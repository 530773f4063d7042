// Layouts, staging, what lasts between playthroughs, languages and the gamepad. WEFT_SHOTS names a folder for screenshots.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { eventually, weft } from "./harness";
import {
  hears,
  hostSites,
  phone,
  press,
  reads,
  recordSounds,
  saveIn,
  sees,
  slot,
  soundsOf,
  stageOf,
  svg,
  wav,
} from "./site";

const sites = hostSites();

const figure = (shape: string) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 90">${shape}</svg>`;
const long = "The road went on between the hedges, and nobody on it had anything to say. ".repeat(4);

const story = {
  "weft.json": JSON.stringify({
    id: "stage",
    title: "The Road",
    endings: { home: "Home by Dark", lost: "Lost" },
    gallery: { letter: "Her letter", map: "The map" },
    credits: ["# Story", "A. Writer"],
    characters: { ann: { name: "Ann" } },
  }),
  "script.txt": `[lasting endings = []] [lasting gallery = []]
[scene hall] [ambient wind] [char ann body=base outfit=coat face=calm] [char bo at=0.55]
ann: Dressed.
[char ann face=sad at=0.4 scale=0.8 flip=true z=1]
ann: Moved.
[picture letter] [gallery += "letter"]
A letter.
[scene #203040] [layout page]
First on the page. ${long}
ann: Second on the page.
[page]
A new page.
[layout prose]
Prose one. ${long}
Prose two. ${long}
Which way?
* Home
    [endings += "home"]
* [disable_if true] The river
* Ask
    [input name "Who goes there?" default=Nobody]
    You are {name}.
The last line.
`,
  "assets/bg/hall.svg": svg("#556"),
  "assets/char/ann/body/base.svg": figure(
    '<path d="M20 40h20v50H20z" fill="tan"/><circle cx="30" cy="25" r="14" fill="tan"/>',
  ),
  "assets/char/ann/outfit/coat.svg": figure('<path d="M16 42h34v48H16z" fill="teal"/>'),
  "assets/char/ann/face/calm.svg": figure('<path d="M24 30h12" stroke="black"/>'),
  "assets/char/ann/face/sad.svg": figure('<path d="M24 32q6-6 12 0" fill="none" stroke="black"/>'),
  "assets/char/bo.svg": figure('<path d="M15 20h30v70H15z" fill="brown"/>'),
  "assets/picture/letter.svg": svg("ivory"),
  "assets/picture/map.svg": svg("olive"),
  "assets/ambient/wind.wav": wav(3),
};

let url: string;
beforeAll(() => {
  const project = sites.project(story);
  const words = {
    "The Road": "الطريق",
    "New game": "لعبة جديدة",
    "Dressed.": "ارتديت ملابسي.",
    Nobody: "لا أحد",
  };
  for (const language of ["ar", "de"]) weft("locale", "extract", project, language, "--player");
  const catalog = join(project, "locales/ar.po");
  const translate = (text: string, [from, to]: string[]) =>
    text.replace(`msgid "${from}"\nmsgstr ""`, `msgid "${from}"\nmsgstr "${to}"`);
  writeFileSync(catalog, Object.entries(words).reduce(translate, readFileSync(catalog, "utf8")));
  url = sites.publish("stage", project).url;
});

const toPage = ["Dressed.", "Moved.", "A letter."];
const toMenu = [...toPage, "First on", "Second on", "A new page.", "Prose one.", "Prose two."];

async function playThrough(page: Page, lines: string[]): Promise<Page> {
  await press(page, "New game");
  await reads(page, ...lines);
  return page;
}

const gathered = async (page: Page) =>
  (await page.locator(".weft-paragraph p").allTextContents()).map((text) => text.slice(0, 9));
const layers = (page: Page) =>
  page
    .locator('.weft > .weft-stage [data-character="ann"] [data-file]')
    .evaluateAll((all) => all.map((layer) => layer.dataset.file?.replace(/.*ann\/|\.svg/g, "")));

test("a character's layers change one at a time, and a scene clears the stage", async () => {
  const page = await playThrough(await sites.open(url, {}, recordSounds), []);
  await eventually(() => layers(page)).toEqual(["body/base", "outfit/coat", "face/calm"]);
  await eventually(() => soundsOf(page)).toEqual([3]);
  await reads(page, "Dressed.");
  await eventually(() => layers(page)).toEqual(["body/base", "outfit/coat", "face/sad"]);
  const looks = await page
    .locator(".weft > .weft-stage .weft-actor")
    .evaluateAll((actors) =>
      actors.map((actor) => `${getComputedStyle(actor).scale} ${getComputedStyle(actor).zIndex}`),
    );
  expect(looks).toEqual(["-0.8 0.8 3", "1 0"]);
  await reads(page, "Moved.");
  await eventually(() => stageOf(page)).toContain("assets/picture/letter.svg");
  await saveIn(page, 1);
  await slot(page, 1).locator('[data-file$="letter.svg"]').waitFor();
  await press(page, "Close");
  await reads(page, "A letter.");
  await eventually(() => stageOf(page)).toEqual([]);
  const background = page.locator(".weft > .weft-stage .weft-background .weft-picture");
  expect(await background.evaluate((picture) => picture.style.backgroundColor)).toBe("rgb(32, 48, 64)");
});

test("lines gather until the page is cleared, and prose has its options below", async () => {
  const page = await playThrough(await sites.open(url), [...toPage, "First on"]);
  await eventually(() => gathered(page)).toEqual(["First on "]);
  await page.reload();
  await press(page, "Continue");
  await eventually(() => gathered(page)).toEqual(["First on "]);
  await reads(page, "Second on");
  await eventually(() => gathered(page)).toEqual([]);
  await press(page, "Back");
  await eventually(() => gathered(page)).toEqual(["First on "]);
  await reads(page, "Second on", "A new page.", "Prose one.", "Prose two.");
  const [text, option] = await Promise.all(
    [".weft-text", ".weft-option"].map((it) => page.locator(it).first().boundingBox()),
  );
  expect(option?.y).toBeGreaterThan(text?.y ?? Infinity);
  await press(page, "Home");
  await eventually(() => gathered(page)).toEqual(["Prose one", "Prose two", "Which way", "Home"]);
});

test("endings and pictures last between playthroughs, and reach other tabs", async () => {
  const idle = await sites.open(url);
  await press(idle, "Endings");
  await idle.getByText("0 / 2").waitFor();
  const page = await playThrough(await sites.anotherTab(idle), toMenu);
  await press(page, "Home");
  await reads(page, "The last line.");
  await press(page, "Play again");
  await eventually(async () => {
    await press(idle, "Endings");
    return idle.locator(".weft-ending").allTextContents();
  }).toEqual(["Home by Dark", "Not found yet"]);
  await idle.reload();
  await press(idle, "Gallery");
  expect(await idle.getByRole("button", { name: "Not found yet" }).isDisabled()).toBe(true);
  await press(idle, "Her letter");
  await idle.locator('.weft-enlarged [data-file$="letter.svg"]').waitFor();
});

test("only the chosen language is fetched, and it has the title, the buttons and an input's default", async () => {
  const tables = () => [...new Set(sites.network.asked.flatMap((path) => path.match(/\w+\.table/) ?? []))];
  const page = await playThrough(await sites.open(url), toMenu);
  await press(page, "Ask");
  await page.locator("html[data-offline]").waitFor();
  expect(tables()).toEqual([]);
  await page.getByLabel("Who goes there?").waitFor();
  await press(page, "Settings");
  await page.getByLabel("Language").selectOption("ar");
  await page.locator('.weft[dir="rtl"]').waitFor();
  await press(page, "Close");
  await press(page, "OK");
  await sees(page, "You are لا أحد.");
  await page.reload();
  await page.getByRole("heading", { name: "الطريق" }).waitFor();
  await press(page, "لعبة جديدة");
  await sees(page, "ارتديت ملابسي.");
  const [box, next] = await Promise.all([".weft-box", ".weft-next"].map((it) => page.locator(it).boundingBox()));
  expect((next?.x ?? Infinity) - (box?.x ?? 0)).toBeLessThan(5);
  expect(tables()).toEqual(["ar.table"]);
  await shoot(page, "rtl");
});

test("a gamepad plays, picks, rolls back and works the menu", async () => {
  const page = await sites.open(url);
  await page.getByRole("button", { name: "New game" }).waitFor();
  await page.evaluate(() => {
    const pad = { axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    Object.assign(navigator, { getGamepads: () => [null, pad] });
    dispatchEvent(new Event("gamepadconnected"));
  });
  const numbers = { a: 0, b: 1, bumper: 5, start: 9, down: 13, right: 15 };
  const push = async (...names: (keyof typeof numbers)[]) => {
    for (const name of names) {
      await page.evaluate(async (number) => {
        for (const pressed of [true, false]) {
          Object.assign(navigator.getGamepads()[1]?.buttons[number] ?? {}, { pressed });
          for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
        }
      }, numbers[name]);
    }
  };
  await push("a", "a", "b");
  await sees(page, "Dressed.");
  await push("start", "bumper", "bumper");
  await page.getByLabel("Text size").focus();
  await push("right");
  expect(await page.getByLabel("Text size").inputValue()).toBe("1.1");
  await push("b", ...toMenu.map(() => "a" as const), "down", "down", "a", "a");
  await sees(page, "You are Nobody.");
});

test("the story waits for a video, which only its own button skips", async () => {
  const film = readFileSync(join(import.meta.dirname, "testdata/film.webm"));
  const files = { "script.txt": "[video film]\nAfter one.\n[video film]\nAfter two.", "assets/video/film.webm": film };
  const page = await sites.open(sites.publish("film", sites.project(files)).url);
  await press(page, "New game");
  await sees(page, "After one.");
  await page.evaluate(() => Object.assign(HTMLMediaElement.prototype, { play: async () => {} }));
  await press(page, "Next");
  await page.locator(".weft-film video[src]").click();
  expect(await page.locator(".weft-game").isHidden()).toBe(true);
  await press(page, "Skip");
  await sees(page, "After two.");
});

test("a scene's clip plays on awake and finishes, and its text is translated", async () => {
  const components = [
    { type: "AudioSource", data: { clip: "ding.wav", playOnAwake: true } },
    { type: "Text", data: { content: "Ringing" } },
    { type: "StateMachineAgent", data: { fsm: "a.esfsm" } },
  ];
  const states = [
    { name: "A", transitions: [{ to: "B", condition: "audio.finished" }] },
    { name: "B", onEnter: { name: "property.set", arg: "Text.content=Silent" } },
  ];
  const project = sites.project({
    "weft.json": '{"scene": "a.esscene"}',
    "a.esscene": JSON.stringify({ version: 4, entities: [{ id: 0, name: "Bell", components }] }),
    "a.esfsm": JSON.stringify({ initial: "A", states }),
    "ding.wav": wav(1),
    "locales/de.po": 'msgctxt "caption|Silent"\nmsgid "Silent"\nmsgstr "Still"\n',
  });
  const page = await sites.open(sites.publish("chime", project).url, { locale: "de" }, recordSounds);
  await press(page, "New game");
  await page.getByRole("img", { name: "Still" }).waitFor();
  expect(await soundsOf(page)).toEqual([1]);
});

test("joined lines share a box, and tags, styles and reasons reach the page", async () => {
  const project = sites.project({
    "weft.json": '{"styles": ["wave"]}',
    "script.txt": `[tag mood: very sad] Ann: One 😀 [join]
two,
[join] {@wave=2}three{@/wave}.
* [disable_if true] [reason You need a key.] Open
* [tag exit] Leave`,
  });
  const page = await sites.open(sites.publish("joined", project).url);
  await press(page, "New game");
  await reads(page, "One 😀 two,");
  await page.locator('.weft-whole[data-tags~="mood:very-sad"]').getByText("three").waitFor();
  expect(await page.locator(".weft-text").innerText()).toBe("One 😀 two, three.");
  const wave = page.locator(".weft-style-wave");
  expect(await wave.evaluate((run) => run.style.getPropertyValue("--weft-style-wave"))).toBe("2");
  expect(await page.locator(".weft-option:disabled .weft-reason").textContent()).toBe("You need a key.");
  expect(await page.locator('.weft-option[data-tags="exit"]').textContent()).toBe("Leave");
  const choices = "Choices\n1. Open (unavailable: You need a key.)\n2. Leave";
  expect(await hears(page)).toEqual(["Ann: One 😀 two,", " three.", choices]);
  await page.reload();
  await press(page, "Continue");
  await press(page, "History");
  await eventually(() => page.locator(".weft-history p").allTextContents()).toEqual(["One 😀 two, three."]);
});

async function shoot(page: Page, name: string): Promise<void> {
  const { WEFT_SHOTS } = process.env;
  if (WEFT_SHOTS) await page.screenshot({ path: join(WEFT_SHOTS, `${page.viewportSize()?.width}-${name}.png`) });
}

test.each([
  ["a desktop", {}],
  ["a phone", phone],
])("axe-core finds nothing on any screen of %s", async (_, device) => {
  const page = await sites.open(url, device);
  await page.evaluate(axe.source);
  const found: string[] = [];
  const inspect = async (name: string, shows: string) => {
    await page.getByText(shows).locator("visible=true").first().waitFor();
    await shoot(page, name);
    const { violations } = await page.evaluate(() => (Reflect.get(window, "axe") as typeof axe).run());
    found.push(...violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0]?.target}`));
  };
  await inspect("title", "New game");
  await playThrough(page, []);
  for (const [i, line] of toMenu.entries()) {
    if ([1, 2, 4].includes(i)) await inspect(`line-${i}`, line);
    await reads(page, line);
  }
  await inspect("menu", "Which way?");
  expect(await page.getByRole("button", { name: "More" }).isVisible()).toBe(false);
  await press(page, "Ask");
  await inspect("input", "Who goes there?");
  await saveIn(page, 1);
  await inspect("save", "Saved.");
  const pages = {
    History: "Dressed.",
    Load: "Import",
    Settings: "Text size",
    Gallery: "Her letter",
    Endings: "Found",
    Credits: "A. Writer",
  };
  for (const [name, shows] of Object.entries(pages)) {
    await press(page, name);
    await inspect(name, shows);
  }
  await press(page, "Close");
  await press(page, "OK");
  await reads(page, "You are", "The last line.");
  await inspect("end", "The End");
  expect(found).toEqual([]);
});
