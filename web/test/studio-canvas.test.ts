import { expect, test } from "vitest";
import { eventually } from "./harness";
import { graphOf, middleOf, type Studio, studios } from "./studio";

const start = studios();

const log = (id: string, x: number, y: number, message?: string) => ({
  id,
  kind: "call",
  ref: "debug.log",
  literals: { message },
  x,
  y,
});
const variable = (id: string, kind: string, name: string, x: number, y: number) => ({
  id,
  kind,
  literals: { name },
  x,
  y,
});

async function selectNodes(s: Studio, ...ids: string[]) {
  await s.page.keyboard.press("Escape");
  for (const id of ids)
    await s
      .node(id)
      .locator("header")
      .click({ modifiers: ["Shift"] });
}

test("a selection becomes a callable graph that does what it did, or is refused with the reason", async () => {
  const s = await start({
    "g.esgraph": graphOf(
      [
        { id: "tick", kind: "event.update", x: 0, y: 0 },
        variable("set", "var.set", "laps", 200, 0),
        { id: "test", kind: "flow.branch", x: 420, y: 0 },
        log("early", 620, -60, "early"),
        log("late", 620, 80),
        log("after", 860, 0),
        variable("laps", "var.get", "laps", -200, 200),
        variable("step", "var.get", "step", -200, 320),
        { id: "add", kind: "call", ref: "math.add", x: 0, y: 200 },
        { id: "less", kind: "call", ref: "compare.less", literals: { b: 3 }, x: 220, y: 200 },
      ],
      [
        "tick.then>set",
        "set.then>test",
        "test.true>early",
        "test.false>late",
        "early.then>after",
        "late.then>after",
        "laps.value>add.a",
        "step.value>add.b",
        "add.result>set.value",
        "laps.value>less.a",
        "less.result>test.cond",
        "laps.value>late.message",
        "step.value>after.message",
      ],
      {
        variables: [
          { name: "laps", type: "number" },
          { name: "step", type: "number", default: 2 },
        ],
      },
    ),
  });
  const before = s.traced(3, "g.esgraph");
  expect(before).toEqual(["early", "2", "4", "2", "6", "2"]);
  await s.open("g.esgraph");
  const extract = async (...ids: string[]) => {
    await selectNodes(s, ...ids);
    await s
      .node(ids[0] as string)
      .locator("header")
      .click({ button: "right" });
    await s.choose("Make a callable graph");
  };
  await extract("set");
  await s.says("These nodes set “laps”, which the rest of the graph uses.");
  await extract("test", "early");
  await s.says("Select nodes whose exec wires all lead on to one node.");
  await extract("set", "test", "early", "late");
  await s.answer("Create", "lap");
  await s.input("call", "step").waitFor();
  expect(s.json("lap.esgraph")).toMatchObject({ inputs: [{ name: "step" }], variables: [{ name: "laps" }] });
  expect(s.json("g.esgraph").nodes.map(({ id }: { id: string }) => id)).toEqual(["tick", "after", "step", "call"]);
  expect(s.traced(3, "g.esgraph")).toEqual(before);

  await s.create("New Script Graph", "copy");
  await s.open("lap.esgraph");
  await s.node("input").waitFor();
  await s.page.keyboard.press("ControlOrMeta+a");
  await s.page.keyboard.press("ControlOrMeta+c");
  await s.open("copy.esgraph");
  await s.says("This graph is empty");
  await s.page.keyboard.press("ControlOrMeta+v");
  await s.node("input").locator('.wired[data-handleid="data:step"]:not(.stray)').waitFor();
});

test("comments and reroute points are kept beside the nodes, keys complete, and Arrange covers nothing", async () => {
  const s = await start({
    "g.esgraph": graphOf(
      [
        { id: "start", kind: "event.start", x: 0, y: 0 },
        log("say", 400, 60, "hi"),
        { id: "key", kind: "call", ref: "input.down", literals: { key: "Left" }, x: 200, y: -40 },
      ],
      ["start.then>say"],
    ),
  });
  await s.open("g.esgraph");
  await s.node("key").getByText('did you mean "ArrowLeft"?').waitFor();
  const offered = await s
    .node("key")
    .getByLabel("key")
    .evaluate((field: HTMLInputElement) => [...(field.list?.options ?? [])].map((o) => o.value));
  expect(offered).toContain("ArrowLeft");

  await selectNodes(s, "start", "say");
  await s.button("Arrange").click();
  await s.save();
  expect(s.json("g.esgraph").nodes[1].y).toBeGreaterThan(-40 + 68);
  await s.page.keyboard.press("c");
  await s.region("Comment").locator("header").dblclick();
  await s.type(s.page.getByRole("textbox", { name: "Comment" }), "Greeting");
  await s.page.keyboard.press("Escape");
  const { x, y } = await middleOf(s.page.locator(".wire-reach"));
  await s.page.mouse.dblclick(x, y);
  await s.drag(s.page.locator(".reroute"), { x, y: y + 30 });
  await s.save();
  const placed = s.json("g.esgraph");
  const bar = s.region("Greeting").locator("header");
  await s.drag(bar, { ...(await middleOf(bar)), y: (await middleOf(bar)).y + 100 });
  await s.save();
  const moved = s.json("g.esgraph");
  const by = moved.comments[0].y - placed.comments[0].y;
  expect(by).toBeCloseTo(100, -1);
  const fall = (of: (graph: typeof moved) => { y: number }) => of(moved).y - of(placed).y;
  expect([
    fall((g) => g.comments[0]),
    fall((g) => g.nodes[0]),
    fall((g) => g.edges[0].points[0]),
    fall((g) => g.nodes[2]),
  ]).toEqual([by, by, by, 0]);
  expect(s.traced(1)).toEqual(["hi"]);
});

const agentScene = (type: string, data: object) =>
  JSON.stringify({ entities: [{ id: 1, name: "Guard", components: [{ type, data }] }] });
const pin = (s: Studio, card: string, row: number) => s.node(card).locator(`.source[data-handleid="${row}"]`);

test("a state machine is drawn with the mouse, and runs", async () => {
  const s = await start({ "main.esscene": agentScene("StateMachineAgent", { fsm: "guard.esfsm" }) });
  const { page } = s;
  await s.create("New State Machine", "guard");
  const idle = await middleOf(s.node("Idle"));
  await s.drag(pin(s, "Idle", 0), { x: idle.x + 160, y: idle.y + 160 });
  await s.type(page.getByLabel("State name"), "Alert");
  await page.getByLabel("on enter", { exact: true }).selectOption("debug.log");
  await s.type(page.getByLabel("on enter message"), "Halt!");
  await s.drag(pin(s, "Alert", 0), s.node("Idle").locator("header"));
  await s.type(s.region("Transition 1").getByLabel("trigger"), "calm");
  await s.node("Idle").locator("header").click();
  await page.getByLabel("on enter", { exact: true }).selectOption("blackboard.set");
  await s.type(page.getByLabel("on enter key"), "noise");
  await s.type(page.getByLabel("on enter value"), "5");
  await s.button("Guard", s.region("Transition 1")).click();
  await s.type(page.getByLabel("Blackboard key"), "noise");
  await page.getByLabel("Test").selectOption(">");
  await s.type(page.getByLabel("Compared with"), "3");
  await s.save();
  expect(s.traced(5)).toEqual(["Halt!"]);

  await s.node("Idle").locator("header").click();
  await page.keyboard.press("Delete");
  await s.save();
  expect(s.json("guard.esfsm")).toMatchObject({ initial: "Alert", states: [{ transitions: [] }] });
});

test("a behaviour tree is drawn with the mouse, and what is cut off is kept", async () => {
  const s = await start({ "main.esscene": agentScene("BehaviorTreeAgent", { bt: "guard.esbt" }) });
  await s.create("New Behaviour Tree", "guard");
  await s.node("selector").locator("header").click();
  await s.page.getByLabel("type").selectOption("sequence");
  const root = await middleOf(s.node("selector"));
  for (const [row, message] of ["one", "two"].entries()) {
    await s.drag(pin(s, "selector", row), { x: root.x + 180, y: root.y - 120 + 160 * row });
    await s.pick("debug.log");
    await s.type(s.page.getByLabel("action message"), message);
  }
  await s.node("selector").locator("header").click();
  await s.button("Run child 2 sooner").click();
  await s.save();
  expect(s.traced(1)).toEqual(["two", "one"]);

  await s.drag(pin(s, "selector", 0), s.node("log").locator("header"));
  await eventually(() => s.node("log2").innerText()).toContain("not in the tree");
  await s.save();
  expect(s.traced(1)).toEqual(["one"]);
  expect(s.json("guard.esbt").orphans).toMatchObject([{ id: "log2" }]);
});
