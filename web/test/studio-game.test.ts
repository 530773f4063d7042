import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { eventually } from "./harness";
import { hostSites } from "./site";
import { middleOf, studios } from "./studio";

const start = studios();
const sites = hostSites();

test("a whole game is made from an empty folder, renamed, exported and played", async () => {
  const s = await start();
  const { page } = s;
  const snap = async (name: string) =>
    process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });
  await s.says("Welcome to Weft Studio");
  await snap("welcome");

  await s.create("New Dialogue Script", "talk");
  await page.locator(".cm-content").fill("Guard: Who goes there?\n* A friend\n    Guard: Pass.\n");

  await s.create("New State Machine", "guard");
  const idle = await middleOf(s.node("Idle"));
  await s.drag(s.node("Idle").locator(".source"), { x: idle.x + 150, y: idle.y + 140 });
  await s.type(page.getByLabel("State name"), "Talking");
  await page.getByLabel("on enter", { exact: true }).selectOption("story.start");
  await s.type(page.getByLabel("on enter script"), "talk");
  await s.node("Idle").locator("header").click();
  await s.type(page.getByLabel("trigger"), "hail");
  await snap("machine");

  await s.create("New Script Graph", "keys");
  await s.says("This graph is empty");
  await page.mouse.click(320, 200, { button: "right" });
  await s.pick("event.update");
  await s.drag(s.output("update", "then"), { x: 600, y: 250 });
  await s.pick("flow.branch");
  await s.drag(s.input("branch", "cond"), { x: 520, y: 420 });
  await s.pick("input.pressed");
  await s.type(s.node("pressed").getByLabel("key"), "KeyE");
  await s.drag(s.output("branch", "true"), { x: 850, y: 250 });
  await s.pick("fsm.fire");
  await s.type(s.node("fire").getByLabel("trigger"), "hail");
  await s.button("Comment").click();
  await snap("graph");

  await s.create("New Scene", "main");
  await s.button("Entity").click();
  await s.type(page.getByLabel("Entity name"), "Guard");
  for (const type of ["Sprite", "ScriptGraphAgent", "StateMachineAgent"]) await s.addComponent(type);
  await page.getByLabel("ScriptGraphAgent.graph").selectOption("keys.esgraph");
  await page.getByLabel("StateMachineAgent.fsm").selectOption("guard.esfsm");
  await s.button("Make prefab").click();
  await s.answer("Create");
  await s.says("Instance of Guard");
  await s.type(page.getByLabel("Sprite.size.y"), "160");
  await snap("scene");

  await s.button("Settings").click();
  await s.type(page.getByLabel("title", { exact: true }), "The Gate");
  for (const table of ["Cast", "Verbs"]) await s.button("Add", s.region(table)).click();
  await s.type(s.region("Cast").getByLabel("Key"), "Guard");
  await s.region("Cast").getByRole("listitem", { name: "Guard" }).waitFor();
  await snap("settings");
  await s.button("Delete", s.region("Verbs")).click();

  await s.open("guard.esfsm");
  await s.button("Play").click();
  expect(await s.dialog().getByLabel("Story that starts by itself").inputValue()).toBe("");
  await snap("begin");
  await s.answer("Continue");
  await s.node("Idle").locator(".active").waitFor();
  await s.player().locator(".weft:focus").press("e");
  await s.player().getByRole("button", { name: "A friend" }).waitFor();
  await s.node("Talking").locator(".active").waitFor();
  await snap("playing");

  const renamings = {
    "talk.txt": "story/gate",
    "guard.esfsm": "ai/sentry",
    "keys.esgraph": "ai/hail",
    "Guard.esprefab": "Sentry",
    "main.esscene": "gate",
  };
  for (const [file, to] of Object.entries(renamings)) await s.renameFile(file, to);
  await s.player().getByRole("button", { name: "A friend" }).click();
  await eventually(s.log).toContain("Pass.");
  expect(await s.log()).not.toContain("Not reloaded");
  await eventually(() => s.region("Output").locator(".badge").innerText()).toBe("0");
  await s.button("Stop").click();

  // The first export builds the browser's engine.
  const downloading = page.waitForEvent("download", { timeout: 280_000 });
  await s.button("Export").click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("The Gate.zip");
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(await download.path())))) {
    const file = join(sites.folder("gate"), name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, bytes);
  }
  const game = await sites.open(sites.urlOf("gate"));
  await game
    .getByRole("button", { name: /^(New game|Start|Play)/ })
    .first()
    .click();
  const option = game.getByRole("button", { name: "A friend" });
  await eventually(async () => {
    await game.keyboard.press("e");
    return option.isVisible();
  }).toBe(true);
}, 600_000);
