import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { WebSocketRoute } from "playwright-core";
import { expect, test } from "vitest";
import { eventually } from "./harness";
import { graphOf, middleOf, studios } from "./studio";

const start = studios();

const nodes = [
  { id: "a", kind: "event.start", x: 34, y: -7 },
  { y: 0, note: { by: "me" }, x: 300, ref: "game.unknown", kind: "call", id: "b" },
];
const usual = graphOf(nodes, ["a.then>b", "b.loot>gone.in"], { editor: { zoom: 2 } });

const layouts: Record<string, string | Buffer> = {
  "usual.esgraph": usual,
  "windows.esgraph": `\ufeff${usual.replaceAll("  ", "\t").replaceAll("\n", "\r\n")}\r\n`,
  "wide.esgraph": Buffer.from(`\ufeff${usual}`, "utf16le"),
  "minified.esgraph": JSON.stringify(JSON.parse(usual)),
  "typed.esgraph": `{ "2": 12345678901234567890, "1": "\\u00e9\\/", "__proto__": [ ], "far": 1e999,
  "nodes" : [ null,
    { "id": "a", "kind": "event.start", "x": 3.40e1 , "y": -7.250 },
    { "id": "b", "kind": "future.kind",
      "x": 300.0, "y": -0 } ] }`,
  "unplaced.esgraph": graphOf(
    [
      { id: "a", kind: "event.start" },
      { id: "b", kind: "flow.branch" },
    ],
    ["a.then>b"],
  ),
};

test("moving a node changes only its position, and moving it back restores every byte", async () => {
  const s = await start(layouts);
  for (const [file, content] of Object.entries(layouts)) {
    await s.open(file);
    await s.moveNode("a", 45, 110);
    await s.save();
    if (file === "usual.esgraph")
      expect(s.read(file)).toBe(usual.replace('"x": 34', '"x": 79').replace('"y": -7', '"y": 103'));
    if (file === "typed.esgraph")
      expect(s.read(file)).toBe(String(content).replace("3.40e1", "79").replace("-7.250", "103"));
    expect(readFileSync(join(s.dir, file)).equals(Buffer.from(content))).toBe(false);
    await s.moveNode("a", -45, -110);
    await s.save();
    expect(readFileSync(join(s.dir, file)).toString("latin1"), file).toBe(Buffer.from(content).toString("latin1"));
  }
  await eventually(() => existsSync(join(s.dir, ".weft-drafts"))).toBe(false);
});

test("in a small window the tab on show is in view, and a scene's names can be read", async () => {
  const names = ["one", "two", "three", "four"].map((name) => `${name}-with-a-very-long-name.esscene`);
  const entities = [{ id: 1, name: "Hero", components: [{ type: "Transform", data: {} }] }];
  const s = await start(Object.fromEntries(names.map((name) => [name, JSON.stringify({ version: 4, entities })])));
  await s.page.setViewportSize({ width: 800, height: 600 });
  for (const name of names) await s.open(name);
  await eventually(async () => (await middleOf(s.page.getByRole("tab", { selected: true }))).x).toBeLessThan(800);
  await eventually(async () => (await s.page.locator(".plan .name").boundingBox())?.height).toBeGreaterThan(10);
});

test("a file that changes on disk reloads, is merged with unsaved edits, or asks where the two clash", async () => {
  const s = await start({ "g.esgraph": usual, "other.txt": "Hello." });
  const write = (id: string, y = -7) =>
    s.write("g.esgraph", graphOf([{ ...nodes[0], y }, nodes[1] as object, { id, kind: "flow.delay", x: 150, y: 120 }]));
  const trash = () =>
    readdirSync(join(s.dir, ".weft-trash")).flatMap((bin) =>
      bin[0] === "." ? [] : s.json(`.weft-trash/${bin}/g.esgraph`).nodes[0].y,
    );
  await s.open("g.esgraph");
  write("first");
  await s.node("first").waitFor();

  await s.moveNode("a", 0, -50);
  write("second");
  await s.node("second").waitFor();
  await s.save();
  expect(s.json("g.esgraph").nodes).toMatchObject([{ y: -57 }, {}, { id: "second" }]);

  await s.moveNode("a", 0, 20);
  write("third", 1);
  await s.says("has changed on disk, and has unsaved edits here");
  await s.button("Save").click();
  await s.says("g.esgraph is not saved");
  await s.button("Compare").click();
  await eventually(() => s.region("Comparison").locator(".cm-changedLine").allInnerTexts()).toContain('      "y": -37');
  await s.button("Keep mine").click();
  await s.node("third").waitFor();
  await s.save();
  expect(s.json("g.esgraph").nodes).toMatchObject([{ y: -37 }, {}, { id: "third" }]);
  expect(trash()).toEqual([1]);

  await s.moveNode("a", 0, -20);
  s.write("g.esgraph", "{ broken");
  await s.button("Load from disk").click();
  await s.says("{ broken");
  expect(trash().sort()).toEqual([-57, 1]);

  write("fourth", -57);
  await s.node("fourth").waitFor();
  await s.open("other.txt");
  rmSync(join(s.dir, "g.esgraph"));
  await s.row("g.esgraph").waitFor({ state: "detached" });
  await s.page.getByRole("tab", { name: "g.esgraph" }).click();
  await s.says("This graph's file is gone");
  await s.button("Keep mine").click();
  await s.node("fourth").waitFor();
  await s.save();
  expect(JSON.parse(s.read("g.esgraph")).nodes[0].y).toBe(-57);
});

test("neither a dropped connection nor a closed tab loses an edit", async () => {
  let line: WebSocketRoute | undefined;
  let down = false;
  const s = await start({ "g.esgraph": usual }, (page) =>
    page.routeWebSocket(/socket/, (route) => {
      line = route;
      if (down) route.close();
      else route.connectToServer();
    }),
  );
  await s.open("g.esgraph");
  await s.node("a").waitFor();
  down = true;
  await line?.close();
  await s.says("The connection to the studio is lost");
  await s.moveNode("a", 20, 0);
  await s.button("Download unsaved files").waitFor();
  down = false;
  await eventually(() => existsSync(join(s.dir, ".weft-drafts/.gitignore"))).toBe(true);

  await s.leave();
  expect(s.read("g.esgraph")).toBe(usual);

  const next = await s.anotherTab();
  await next.says("Unsaved edits were recovered: g.esgraph.");
  await next.save();
  expect(s.read("g.esgraph")).toBe(usual.replace('"x": 34', '"x": 54'));
});

test("what one tab saves or discards leaves the unsaved edits of another", async () => {
  const first = await start({ "a.txt": "One" });
  await first.open("a.txt");
  await first.append(" first");
  await eventually(() => first.drafts()).toEqual(["One first"]);

  const second = await first.anotherTab();
  await second.open("a.txt");
  await second.append(" second");
  await eventually(() => first.drafts()).toEqual(["One first", "One second"]);
  await second.save();
  await first.says("has changed on disk, and has unsaved edits here");
  expect(first.drafts()).toEqual(["One first"]);

  first.page.once("dialog", (warning) => warning.accept());
  await first.page.reload();
  await first.button("Keep mine").click();
  await first.save();
  await eventually(() => second.page.locator(".cm-content").innerText()).toBe("One first");
});

test("another tab follows a renamed file with its unsaved edits, there and back", async () => {
  const first = await start({ "script.txt": "-> a", "a.txt": "One", "g.esgraph": usual });
  const second = await first.anotherTab();
  const shows = (name: string) => second.page.getByRole("tab", { name, selected: true }).waitFor();
  await second.open("g.esgraph");
  await first.renameFile("g.esgraph", "logic/h.esgraph");
  await shows("h.esgraph");
  await first.button("Undo “Rename g.esgraph to logic/h.esgraph”").click();
  await shows("g.esgraph");

  await second.open("a.txt");
  await second.append(" more");
  await eventually(() => second.drafts()).toEqual(["One more"]);
  await first.renameFile("a.txt", "b.txt");
  await shows("b.txt");
  await second.save();
  expect(first.read("b.txt")).toBe("One more");
  await eventually(() => first.has(".weft-drafts")).toBe(false);
  expect(first.has("a.txt")).toBe(false);
  expect(await second.page.getByRole("alert").count()).toBe(0);
});

test("what is half typed in a field outlasts the tab, and Play saves it", async () => {
  const s = await start({ "g.esgraph": graphOf([{ id: "say", kind: "call", ref: "debug.log" }]) });
  await s.open("g.esgraph");
  await s.node("say").getByLabel("message").pressSequentially("half");
  await s.leave();
  await eventually(() => s.drafts()).toEqual([expect.stringContaining("half")]);

  const next = await s.anotherTab();
  await next.node("say").getByLabel("message").fill("whole");
  await next.page.keyboard.press("F8");
  await eventually(() => s.read("g.esgraph")).toContain("whole");
});

test("a read-only file keeps its edits, and an edit that the disk comes to hold is no conflict", async () => {
  const s = await start({ "a.txt": "One" });
  chmodSync(join(s.dir, "a.txt"), 0o444);
  await s.open("a.txt");
  await s.append(" more");
  await s.button("Close a.txt").click();
  await s.button("Save", s.page.getByRole("dialog")).click();
  await s.says("a.txt is not saved: the file is read-only.");
  await eventually(() => s.drafts()).toEqual(["One more"]);

  chmodSync(join(s.dir, "a.txt"), 0o644);
  s.write("a.txt", "One more");
  await eventually(() => existsSync(join(s.dir, ".weft-drafts"))).toBe(false);
  expect(await s.page.getByRole("alert").count()).toBe(0);
});

test("a broken graph opens as text, and is drawn once it is mended", async () => {
  const s = await start({ "g.esgraph": '{"nodes": [{"id": "<b>a</b>", "kind": "call", "ref": "<i>x</i>"}]' });
  await s.open("g.esgraph");
  await s.append("}");
  await s.save();
  await eventually(() => s.node("<b>a</b>").locator("header small").innerText()).toBe("<i>x</i>");
});
