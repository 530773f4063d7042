import { expect, test } from "vitest";
import { eventually, weft } from "./harness";
import { graphOf, studios } from "./studio";

const start = studios();

const number = (name: string, rest = {}) => ({ name, type: "number", ...rest });

const subtraction = {
  "minus.esgraph": graphOf(
    [
      { id: "in", kind: "graph.input", x: 0, y: 0 },
      { id: "sub", kind: "call", ref: "math.subtract", x: 200, y: 120 },
      { id: "out", kind: "graph.output", x: 400, y: 0 },
    ],
    ["in.then>out", "in.a>sub.a", "in.b>sub.b", "sub.result>out.left"],
    { inputs: [number("a", { default: 100 }), number("b")], outputs: [number("left")] },
  ),
  "main.esgraph": graphOf(
    [
      { id: "start", kind: "event.start", x: 0, y: 0 },
      { id: "ten", kind: "lit.number", literals: { value: 10 }, x: 0, y: 120 },
      { id: "call", kind: "graph.call", literals: { graph: "minus.esgraph", b: 3 }, x: 220, y: 0 },
      { id: "say", kind: "call", ref: "debug.log", x: 460, y: 0 },
    ],
    ["start.then>call", "ten.value>call.a", "call.then>say", "call.left>say.message"],
  ),
  "script.txt": "[call minus a=5 b=1 into n=left]\r\n{n}\r\n",
};

test("renaming and deleting a callee's inputs is done and undone as one, from any tab", async () => {
  const s = await start(subtraction);
  const input = (name: string) => s.region("Inputs").getByRole("listitem", { name, exact: true });
  const rename = async (name: string, to: string) => {
    await s.button("Rename", input(name)).click();
    await s.type(s.page.getByLabel("New name"), to);
    await input(to).waitFor();
  };
  const isAsItWas = () =>
    eventually(() => Object.entries(subtraction).filter(([file, text]) => s.read(file) !== text)).toEqual([]);
  for (const file of ["script.txt", "main.esgraph", "minus.esgraph"]) await s.open(file);

  await rename("b", "less");
  expect(s.read("script.txt")).toBe("[call minus a=5 less=1 into n=left]\r\n{n}\r\n");
  expect(s.traced(1, "main.esgraph")).toEqual(["7"]);
  await s.open("main.esgraph");
  await s.button("Undo").click();
  await isAsItWas();

  await s.open("script.txt");
  await s.page.locator(".cm-content").press("ControlOrMeta+Shift+z");
  await eventually(() => s.read("minus.esgraph")).toContain("less");
  await eventually(() => s.page.locator(".cm-content").innerText()).toContain("less");
  await s.page.locator(".cm-content").press("ControlOrMeta+z");
  await isAsItWas();

  s.write("script.txt", "Hello.");
  await s.says("Hello.");
  await s.open("minus.esgraph");
  await s.button("Delete", input("a")).click();
  await s.answer("Delete");
  await s.says("Deleted a");
  await rename("b", "a");
  expect(s.json("main.esgraph").nodes[2].literals).toEqual({ graph: "minus.esgraph", a: 3 });
  await s.page.keyboard.press("ControlOrMeta+z");
  await s.page.keyboard.press("ControlOrMeta+z");
  s.write("script.txt", subtraction["script.txt"]);
  await isAsItWas();
});

test("undoing a change to several files asks before it takes later edits along, and redo brings those back", async () => {
  const s = await start(subtraction);
  await s.open("minus.esgraph");
  await s.region("Inputs").locator(".chip").last().dblclick();
  await s.type(s.page.getByLabel("New name"), "less");
  await s.says("Renamed b to less");
  await s.open("main.esgraph");
  await s.type(s.node("call").getByLabel("less"), "4");
  await s.input("call", "a").click({ modifiers: ["Alt"] });
  await eventually(() => s.node("call").getByLabel("a", { exact: true }).getAttribute("placeholder")).toBe("100");
  await s.open("minus.esgraph");
  await s.button("Undo").click();
  await s.says("main.esgraph had more edits since");
  await s.answer("Undo");
  await eventually(() => s.read("main.esgraph")).toBe(subtraction["main.esgraph"]);
  await s.says("Undone");
  await s.button("Redo").click();
  await s.says("Done again");
  expect(s.traced(1, "main.esgraph")).toEqual(["96"]);
});

test("a value for an input that was removed outside the studio is shown, and can be emptied", async () => {
  const s = await start({
    ...subtraction,
    "minus.esgraph": subtraction["minus.esgraph"].replace('"name": "b"', '"name": "c"'),
  });
  await s.open("main.esgraph");
  const problem = s.node("call").getByText("minus.esgraph has no such input");
  await problem.waitFor();
  await s.type(s.node("call").getByLabel("b", { exact: true }), "");
  await problem.waitFor({ state: "detached" });
});

const dot = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20"/></svg>';

test("files are moved, duplicated and deleted, with their references, and pictures are dropped in", async () => {
  const s = await start({ ...subtraction, "foe/minus.esgraph": subtraction["minus.esgraph"] });
  await s.open("main.esgraph");
  await s.node("say").locator("header").click();
  await s.row("minus.esgraph").press("Delete");
  await eventually(() => s.dialog().getByRole("listitem").allInnerTexts()).toEqual([
    "main.esgraph, at call",
    "script.txt, line 1",
  ]);
  await s.answer("Delete");
  await s.node("call").getByText("there is no graph").waitFor();
  await s.button("Undo “Delete minus.esgraph”").click();
  await eventually(() => s.has("minus.esgraph") && !s.has(".weft-trash")).toBe(true);
  expect(await s.node("say").count()).toBe(1);

  await s.renameFile("minus.esgraph", "pal/minus");
  await eventually(() => s.node("call").locator("header b").innerText()).toBe("Call pal/minus");
  expect(s.read("script.txt")).toContain("[call pal/minus a=5");
  expect(s.json("weft.json").renamed).toEqual({ scripts: { "minus.esgraph": "pal/minus.esgraph" } });
  await s.row("pal/minus.esgraph").waitFor(); // the rows shift when the new folder is listed
  await s.row("main.esgraph").dragTo(s.row("pal"));
  await s.page.locator('[role=tab][title="pal/main.esgraph"][aria-selected=true]').waitFor();

  await s.row("script.txt").click({ button: "right" });
  await s.choose("Duplicate");
  await s.answer("Duplicate");
  await s.says("into n=left");
  expect(s.read("script2.txt")).toBe(s.read("script.txt"));
  await s.page.locator(".cm-line").last().click();
  await s.page.keyboard.press("ArrowUp");
  await s.page.keyboard.press("ArrowRight");
  await s.page.keyboard.press("F2");
  await s.answer("Rename", "rest");
  await eventually(() => s.read("script.txt")).toContain("into rest=left]\r\n{rest}");

  const dataTransfer = await s.page.evaluateHandle((svg) => {
    const carried = new DataTransfer();
    for (const name of ["dot.svg", "dot.svg", "notes.doc"]) carried.items.add(new File([svg], name));
    return carried;
  }, dot);
  await s.page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
  await s.says("Added 2 files to assets. notes.doc is not a picture, a sound or a video.");
  await s.open("assets/dot2.svg");
  await s.says("assets/dot2.svg, 40 × 20");
});

test("the manual's first graph plays in a new project, after one question", async () => {
  const s = await start();
  await s.says("Welcome to Weft Studio");
  expect(await s.region("Output").locator(".badge").innerText()).toBe("0");
  weft("new", s.dir);
  s.write(
    "hi.esgraph",
    graphOf(
      [
        { id: "start", kind: "event.start" },
        { id: "say", kind: "call", ref: "debug.log", literals: { message: "Hi there" } },
      ],
      ["start.then>say"],
    ),
  );
  await s.row("hi.esgraph").waitFor();
  await s.create("New Scene", "main");
  await s.button("Entity").click();
  await s.addComponent("ScriptGraphAgent");
  await s.page.getByLabel("ScriptGraphAgent.graph").selectOption("hi.esgraph");
  await s.page.getByRole("button", { name: "Problems" }).click();
  await s.says("the project does not say which scene to run");
  await s.button("Play").click();
  await s.answer("Continue");
  await eventually(s.log).toContain("Hi there");
  await s.player().locator(".weft-text").waitFor();
  expect(s.json("weft.json")).toMatchObject({ scene: "main.esscene", start: "script" });
  await s.button("Stop").click();
  await s.button("Play").click();
  await s.region("Game").waitFor();
});

test("the settings have a form, in which a renaming reaches the scripts", async () => {
  const s = await start({
    "weft.json": '{\n\t"title": "Old",\n\t"limits": {"steps": 9},\n\t"variables": {"gold": 1}\n}\n',
    "b.txt": "ann: {gold} [rain 2]",
    "a.txt": "A",
  });
  await s.button("Settings").click();
  await s.type(s.page.getByLabel("title", { exact: true }), "New");
  await s.page.getByLabel("start", { exact: true }).selectOption("b");
  await s.button("Add", s.region("Cast")).click();
  await s.type(s.region("Cast").getByLabel("Name that players see"), "Anna");
  await s.type(s.region("Cast").getByLabel("Key"), "ann");
  await s.region("Cast").getByRole("listitem", { name: "ann" }).waitFor();
  await s.button("Add", s.region("Commands")).click();
  await s.type(s.region("Commands").getByLabel("Key"), "rain");
  await s.type(s.region("Commands").getByLabel("Parameters"), "strength: number");
  await s.type(s.region("Variables").getByLabel("Key"), "coins");
  await s.says("Renamed gold to coins");
  expect(s.read("b.txt")).toBe("ann: {coins} [rain 2]");
  expect(s.json("weft.json")).toEqual({
    title: "New",
    id: "Old",
    start: "b",
    limits: { steps: 9 },
    variables: { coins: 1 },
    characters: { ann: { name: "Anna" } },
    commands: { rain: { params: { strength: "number" } } },
    renamed: { variables: { gold: "coins" } },
  });
  expect(weft("check", s.dir)).not.toContain("warning:");
});
