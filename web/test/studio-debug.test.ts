import { expect, test } from "vitest";
import { eventually, patience } from "./harness";
import { graphOf, type Studio, studios } from "./studio";

const start = studios();

const shown = (s: Studio) => eventually(() => s.player().locator(".weft-text").innerText());
const gutter = (s: Studio, line: number) => s.page.locator(".breakpoint-gutter .cm-gutterElement").nth(line - 1);

/** Presses the game's key until the story has left the line on show. */
async function readOn(s: Studio, until: () => Promise<boolean>) {
  await eventually(async () => {
    if (await until()) return true;
    await s.page.keyboard.press("Space");
    return false;
  }).toBe(true);
}

const stoppedLine = (s: Studio) => s.page.locator(".line-stopped").allInnerTexts();

test("a breakpoint on an arrow stops there, under unsaved lines too, and the game keeps its keys", async () => {
  const script = "One.\n* On\n    Two.\n    -> far\n# near\nNear.\n# far\nFar.\n* Stay -> near\n";
  const s = await start({ "script.txt": script });
  await s.open("script.txt");
  await gutter(s, 4).click();
  await s.button("Play").click();
  await s.player().getByRole("button", { name: "On", exact: true }).waitFor();
  await s.page.locator(".cm-content").press("ControlOrMeta+Home");
  await s.page.keyboard.type("// a\n// b\n");
  await eventually(() => s.page.locator(".line-playing").innerText()).toBe("One.");
  await s.player().getByRole("button", { name: "On", exact: true }).click();
  await readOn(s, async () => (await stoppedLine(s)).length > 0);
  expect(await stoppedLine(s)).toEqual(["    -> far"]);
  await s.page.keyboard.press("Space");
  await s.page.keyboard.press("Enter");
  await s.page.keyboard.press("ControlOrMeta+s");
  await eventually(() => s.read("script.txt")).toBe(`// a\n// b\n${script}`);
});

test("the scrubber keeps every line and shows it, and a variable keeps its type", async () => {
  const s = await start({
    "script.txt": "One {n}.\nTwo.\nThree.\n* Stay",
    "weft.json": '{"variables": {"n": 1, "flag": true}}',
  });
  await s.button("Play").click();
  await shown(s).toContain("One 1.");
  await readOn(s, () => s.player().getByRole("button", { name: "Stay" }).isVisible());
  const time = s.page.getByLabel("Time", { exact: true });
  await eventually(async () => Number(await time.getAttribute("max"))).toBe(3);
  await time.fill("0");
  await shown(s).toContain("One 1.");
  await s.button("Next line").click();
  await eventually(() => time.inputValue()).toBe("1");
  await time.fill("3");
  await shown(s).toContain("Three.");

  const field = (name: string) => s.region("Game").getByLabel(name, { exact: true });
  await s.type(field("n"), "abc");
  await s.says('n is as it was: "abc" is not a number');
  await s.type(field("flag"), "False");
  await eventually(() => field("flag").inputValue()).toBe("false");
});

test("a refused reload has a banner and is made up for, and a mended error lets the story go on", async () => {
  const s = await start({ "script.txt": "One.\n-> tow\n# two\nTwo.\n* Stay", "b.txt": "B." });
  await s.button("Play").click();
  await shown(s).toContain("One.");
  s.write("b.txt", "[if");
  await s.region("Game").getByRole("alert").waitFor();
  s.write("script.txt", "Won.\n-> tow\n# two\nTwo.\n* Stay");
  s.write("b.txt", "B.");
  await shown(s).toContain("Won.");
  await s.region("Game").getByRole("alert").waitFor({ state: "detached" });

  await readOn(s, async () => (await s.log()).includes("tow"));
  s.write("script.txt", "Won.\n-> two\n# two\nTwo.\n* Stay");
  await eventually(s.log).toContain("Reloaded, at the line before the error.");
  await s.player().locator(".weft-text").click();
  await readOn(s, () => s.player().getByRole("button", { name: "Stay" }).isVisible());
});

test("a machine shows its state and stops on entering one, and a tree shows each node's status", async () => {
  const agents = [
    { type: "StateMachineAgent", data: { fsm: "m.esfsm" } },
    { type: "BehaviorTreeAgent", data: { bt: "t.esbt" } },
    { type: "ScriptGraphAgent", data: { graph: "g.esgraph" } },
  ];
  const s = await start({
    "main.esscene": JSON.stringify({ entities: [{ id: 1, name: "Guard", components: agents }] }),
    "g.esgraph": graphOf(
      [
        { id: "s", kind: "event.start" },
        { id: "b", kind: "call", ref: "blackboard.set", literals: { key: "noise", value: "0" } },
      ],
      ["s.then>b"],
    ),
    "m.esfsm": JSON.stringify({
      initial: "Idle",
      states: [
        { name: "Idle", transitions: [{ to: "Alert", guard: { key: "noise", op: ">", value: 3 } }] },
        { name: "Alert" },
      ],
    }),
    "t.esbt": JSON.stringify({
      root: {
        type: "selector",
        children: [{ type: "condition", id: "talk", name: "story.active" }, { type: "repeater" }],
      },
    }),
  });
  await s.open("m.esfsm");
  await s.button("Breakpoint", s.node("Alert")).click();
  await s.button("Play").click();
  await s.node("Idle").locator(".active").waitFor();
  await s.page.getByLabel("Entity to watch").selectOption({ index: 1 });
  await s.open("t.esbt");
  await eventually(() => s.page.locator(".live").allInnerTexts()).toEqual(["running", "failure", "running"]);
  await s.type(s.region("Game").getByLabel("noise"), "5");
  await s.node("Alert").locator(".stopped").waitFor();
});

test("a conversation is still on the scrubber after the scene has run on, and Play from here takes an arrow", async () => {
  const s = await start({
    "script.txt": "One.\nTwo.\n-> END\n# more\nMore.",
    "main.esscene": JSON.stringify({ entities: [{ id: 1, components: [{ type: "Transform" }, { type: "Sprite" }] }] }),
    "weft.json": '{"scene": "main", "start": "script"}',
  });
  await s.button("Play").click();
  await shown(s).toContain("One.");
  await readOn(s, async () => (await s.log()).includes("The story has ended."));
  const tick = async () => Number((await s.page.locator(".scrubber small").innerText()).replace("tick", ""));
  const ended = await tick();
  await expect.poll(tick, { timeout: 4 * patience }).toBeGreaterThan(ended + 1400);
  await s.button("Pause").click();
  const time = s.page.getByLabel("Time", { exact: true });
  await time.fill("0");
  for (const line of ["One.", "Two."]) {
    const before = await s.page.locator(".scrubber small").innerText();
    await s.button("Next line").click();
    await shown(s).toContain(line);
    await eventually(() => s.page.locator(".scrubber small").innerText()).not.toBe(before);
  }

  await s.open("script.txt");
  await s.button("Stop").click();
  await s.button("Clear the log").click();
  await s.page.locator(".cm-line").nth(2).click();
  await s.button("Play from here").click();
  await eventually(s.log).toContain("The story has ended.");
  expect(await s.log()).not.toContain("More.");
});

test("a scene plays on while its graph is renamed, and that is undone", async () => {
  const components = [{ type: "ScriptGraphAgent", data: { graph: "g.esgraph" } }];
  const s = await start({
    "main.esscene": JSON.stringify({ version: 4, entities: [{ id: 1, name: "Guard", components }] }),
    "g.esgraph": graphOf([{ id: "begin", kind: "event.start" }]),
  });
  const logged = async (text: string) => (await s.log()).split(text).length - 1;
  await s.button("Play").click();
  await eventually(() => logged("scene main.esscene")).toBe(1);
  await s.renameFile("g.esgraph", "h.esgraph");
  await eventually(() => logged("Reloaded.")).toBeGreaterThan(0);
  const reloads = await logged("Reloaded.");
  await s.button("Undo “Rename g.esgraph to h.esgraph”").click();
  await eventually(() => logged("Reloaded.")).toBeGreaterThan(reloads);
  // A later reload comes after all that the undoing has logged.
  s.write("late.txt", "Late.");
  await eventually(() => logged("Reloaded.")).toBeGreaterThan(reloads + 1);
  expect(await s.log()).not.toContain("is gone");
  expect(await logged("scene main.esscene")).toBe(1);
});
