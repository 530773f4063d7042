import { expect, test } from "vitest";
import { eventually, weft } from "./harness";
import { graphOf, studios } from "./studio";

const start = studios();

test("a graph built with the mouse plays, stops on a breakpoint, and runs the same in weft trace", async () => {
  const s = await start();
  const { page } = s;
  await s.create("New Script Graph", "counter");
  await s.says("Right-click the canvas to add an event, then wire what it should do.");
  await page.mouse.click(300, 200, { button: "right" });
  const groups = page.locator("[cmdk-group-heading]");
  await eventually(() => groups.allInnerTexts()).toEqual([
    "Events",
    "Flow",
    "Variables",
    "Values",
    "Actions",
    "Queries",
    "Graphs",
  ]);
  await s.pick("event.update");

  await s.button("Add", s.region("Variables")).click();
  const variable = s.region("Variables").getByRole("listitem");
  await s.drag(variable.locator(".chip"), { x: 640, y: 200 });
  await page.getByRole("menuitem", { name: "Set variable" }).click();
  await page.keyboard.down("Control");
  await s.drag(variable.locator(".chip"), { x: 280, y: 420 });
  await page.keyboard.up("Control");
  await s.button("Rename", variable).click();
  await s.type(page.getByLabel("New name"), "laps");
  await eventually(() => variable.innerText()).toContain("1 read, 1 write");

  await s.drag(s.output("update", "then"), s.input("set"));
  await s.drag(s.output("get", "value"), { x: 480, y: 400 });
  await s.says("Nodes that fit a wire of type number");
  expect(await page.locator(".node-menu").innerText()).not.toMatch(/event\.|lit\.|var\.get/);
  await s.pick("math.add");
  await s.type(s.node("add").getByLabel("b", { exact: true }), "2.5");
  await s.drag(s.output("add", "result"), s.input("set", "value"));
  await s.drag(s.output("set", "then"), { x: 860, y: 250 });
  await page.keyboard.type("log");
  await s.pick("debug.log");
  await s.drag(s.output("get", "value"), s.input("log", "message"));
  await eventually(s.wires).toBe(5);
  await s.drag(s.output("log", "then"), s.input("add", "b"));
  await s.says("An output of type exec cannot be wired to an input of type number.");
  expect(await s.wires()).toBe(5);
  await s.button("Breakpoint", s.node("log")).click();

  await s.create("New Scene", "main");
  await s.button("Entity", page.getByRole("toolbar", { name: "Scene" })).click();
  await s.type(page.getByLabel("Entity name"), "Runner");
  await s.type(page.getByLabel("Transform.position.x"), "40");
  await s.button("Add component").click();
  await page.getByRole("menuitem", { name: "ScriptGraphAgent" }).click();
  await page.getByLabel("ScriptGraphAgent.graph").selectOption("counter.esgraph");

  await s.button("Play").click();
  await s.node("log").locator(".stopped").waitFor();
  const laps = s.region("Game").getByLabel("laps");
  for (const value of ["2.5", "5", "7.5"]) {
    await eventually(() => laps.inputValue()).toBe(value);
    await s.button("Continue").click();
  }
  await eventually(() => laps.inputValue()).toBe("10");
  await eventually(() => page.locator(".wire.type-exec.active").count()).toBe(2);

  const events = weft("trace", s.dir, "--ticks", "3")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const traced = events.filter((e) => e.event === "log").map((e) => `${e.tick} ${e.entity} ${e.message}`);
  expect(traced).toEqual(["1 Runner 2.5", "2 Runner 5", "3 Runner 7.5"]);
  expect((await page.locator(".log-log").allInnerTexts()).map((row) => row.replace(/\s+/g, " "))).toEqual(traced);
  expect(events.at(-1).entities[0].components.Transform.position.x).toBe(40);

  // A variable that is edited counts from then on, and the scrubber goes back to before that.
  await s.type(laps, "100");
  await s.button("Step into").click();
  await s.node("update").locator(".stopped").waitFor();
  await eventually(s.log).toContain("100");
  await page.getByLabel("Entity to watch").selectOption({ index: 1 });
  await page.getByLabel("Time").fill("2");
  await eventually(() => laps.inputValue()).toBe("5");
  await s.button("Continue").click();
  await eventually(() => laps.inputValue()).toBe("7.5");
});

test("a signature redraws its callers, and a selection is copied from graph to graph", async () => {
  const s = await start({
    "double.esgraph": graphOf([]),
    "main.esgraph": graphOf(
      [
        { id: "start", kind: "event.start", x: 0, y: 0 },
        { id: "hp", kind: "var.get", literals: { name: "hp" }, x: 0, y: 160 },
        { id: "steps", kind: "flow.sequence", x: 220, y: 0 },
      ],
      ["start.then>steps"],
      { variables: [{ name: "hp", type: "number", default: 3 }] },
    ),
  });
  const { page } = s;
  await s.open("double.esgraph");
  await s.button("Add", s.region("Inputs")).click();
  await s.button("Add", s.region("Outputs")).click();
  await s.drag(s.output("input", "input"), s.input("output", "output"));
  await eventually(() => s.region("Inputs").innerText()).toContain("1 read");

  await s.open("main.esgraph");
  await s.button("Add a pin", s.node("steps")).click();
  await s.drag(s.output("steps", "2"), { x: 1120, y: 560 });
  await s.pick("Call double");
  await s.drag(s.output("hp", "value"), s.input("call", "input"));

  await s.open("double.esgraph");
  await s.region("Inputs").locator(".chip").dblclick();
  await s.type(page.getByLabel("New name"), "amount");
  await s.says("Renamed input to amount, and updated 2 files.");
  await s.button("Undo").click();
  await s.says("Undone: Rename input to amount.");
  await s.open("main.esgraph");
  await s.node("call").locator('.wired[data-handleid="data:input"]:not(.stray)').waitFor();
  await s.open("double.esgraph");
  await s.button("Redo").click();
  await s.says("Done again");
  await s.region("Outputs").getByLabel("Type").selectOption("string");
  await s.open("main.esgraph");
  await s.node("call").locator('.wired[data-handleid="data:amount"]:not(.stray)').waitFor();
  await s.node("call").locator('.type-string[data-handleid="data:output"]').waitFor();

  await s.node("start").locator("header").click();
  await s
    .node("steps")
    .locator("header")
    .click({ modifiers: ["Shift"] });
  await s
    .node("hp")
    .locator("header")
    .click({ modifiers: ["Shift"] });
  await page.keyboard.press("ControlOrMeta+c");
  await s.open("double.esgraph");
  await page.keyboard.press("ControlOrMeta+v");
  await s.output("steps", "2").waitFor();
  await eventually(s.wires).toBe(3);

  await s.button("Delete", s.region("Variables")).click();
  await s.button("Delete", page.getByRole("dialog")).click();
  await eventually(() => s.node("hp").innerText()).toContain("this node has no variable");
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(() => s.node("hp").innerText()).toContain("Get hp");
  await s.button("Redo").click();
  await s.save();
  const saved = JSON.parse(s.read("double.esgraph"));
  expect(saved.variables).toEqual([]);
  expect(saved.nodes.find((n: { id: string }) => n.id === "hp").literals).toBeUndefined();
  expect(JSON.parse(s.read("main.esgraph")).edges.at(-1)).toMatchObject({ from: "hp", to: "call", toPort: "amount" });
});

test("Arrange runs left to right, problems sit on their nodes, and a halt shows the node that spent the budget", async () => {
  const s = await start({
    "notes.esgraph": graphOf([]),
    "spin.esgraph": graphOf(
      [
        { id: "loop", kind: "flow.while", x: 0, y: 0 },
        { id: "yes", kind: "lit.bool", literals: { value: true }, x: 10, y: 10 },
        { id: "start", kind: "event.start", x: 20, y: 20 },
        { id: "after", kind: "call", ref: "door.open", x: 30, y: 30 },
      ],
      ["start.then>loop", "yes.value>loop.cond", "loop.done>after"],
    ),
  });
  await s.open("spin.esgraph");
  await s.node("after").getByText('there is no verb "door.open"').waitFor();
  await s.button("Arrange").click();
  await s.save();
  const [loop, yes, begin, after] = JSON.parse(s.read("spin.esgraph")).nodes;
  expect([begin.x + 128 < loop.x, yes.x + 128 < loop.x, loop.x + 128 < after.x]).toEqual([true, true, true]);
  expect([loop.y, after.y, yes.y > begin.y + 68]).toEqual([begin.y, begin.y, true]);

  await s.open("notes.esgraph");
  await s.page.getByLabel("What to play").selectOption("spin.esgraph");
  await s.button("Play").click();
  await s.node("loop").locator(".halted").waitFor();
  await eventually(s.log).toContain("the graph ran 4096 nodes without a pause");
});

test("wires and nodes are removed, duplicated and nudged, and a half-typed literal is kept", async () => {
  const s = await start({
    "g.esgraph": graphOf(
      [
        { id: "start", kind: "event.start", x: 0, y: 0 },
        { id: "say", kind: "call", ref: "global.set", x: 220, y: 0 },
        { id: "wait", kind: "flow.delay", x: 480, y: 0 },
      ],
      ["start.then>say", "say.then>wait"],
      { variables: [{ name: "hp", type: "number" }] },
    ),
  });
  const { page } = s;
  await s.open("g.esgraph");
  await s.node("say").getByLabel("value").fill("[1]");
  await s.input("wait").click({ modifiers: ["Alt"] });
  await eventually(s.wires).toBe(1);
  await s.type(s.node("wait").getByLabel("seconds"), "1,5");
  await s.says("“1,5” is not a number");

  await s.node("wait").locator("header").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Duplicate" }).click();
  await s.node("wait2").locator("header").click();
  await page.keyboard.press("Delete");
  await s.node("start").locator("header").click();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.down("Alt");
  await s.drag(s.region("Variables").locator(".chip"), { x: 600, y: 650 });
  await page.keyboard.up("Alt");
  await s.save();
  const { nodes, edges } = JSON.parse(s.read("g.esgraph"));
  expect(nodes).toMatchObject([
    { y: 5 },
    { literals: { value: "[1]" } },
    { id: "wait" },
    { kind: "var.set", literals: { name: "hp" } },
  ]);
  expect([nodes[2].literals, edges.length]).toEqual([undefined, 1]);
});

test("a thousand nodes open as an overview, and have their pins and wires from near", async () => {
  const ids = Array.from({ length: 1000 }, (_, i) => `n${i}`);
  const nodes = ids.map((id, i) => ({
    id,
    kind: i ? "flow.branch" : "event.start",
    x: (i % 25) * 200,
    y: Math.floor(i / 25) * 140,
  }));
  const s = await start({
    "g.esgraph": graphOf(
      nodes,
      ids.slice(1).map((id, i) => `n${i}.${i ? "true" : "then"}>${id}`),
    ),
  });
  await s.open("g.esgraph");
  await eventually(() => s.page.locator(".speck").count()).toBe(1000);
  await s.node("n512").click();
  await s.page.keyboard.press("f");
  await s.page.getByLabel("Edge from n511 to n512").waitFor({ state: "attached" });
  await eventually(() => s.page.locator(".node").count()).toBeLessThan(100);
  await s.drag(s.output("n512", "false"), s.input("n538"));
  await s.save();
  expect(JSON.parse(s.read("g.esgraph")).edges.at(-1)).toMatchObject({ from: "n512", fromPort: "false", to: "n538" });

  await s.page.keyboard.press("ControlOrMeta+a");
  await s.moveNode("n512", 30, 20);
  await s.save();
  expect(JSON.parse(s.read("g.esgraph")).nodes).toEqual(nodes.map((n) => ({ ...n, x: n.x + 30, y: n.y + 20 })));
  await s.page.keyboard.press("Escape");
  await eventually(() => s.page.locator(".react-flow__node.selected").count()).toBe(0);
});
