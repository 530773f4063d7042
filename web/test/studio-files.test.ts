import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { WebSocketRoute } from "playwright-core";
import { expect, test } from "vitest";
import { eventually, graphOf, studios } from "./studio";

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

test("a file that changes on disk reloads, or asks if there are unsaved edits", async () => {
  const s = await start({ "g.esgraph": usual });
  const write = (id: string) =>
    writeFileSync(join(s.dir, "g.esgraph"), graphOf([...nodes, { id, kind: "flow.delay", x: 150, y: 120 }]));
  await s.open("g.esgraph");
  write("first");
  await s.node("first").waitFor();

  await s.moveNode("a", 0, -50);
  write("second");
  await s.page.getByText("has changed on disk, and has unsaved edits here").waitFor();
  await s.button("Save").click();
  await s.page.getByText("g.esgraph is not saved").waitFor();
  expect(s.read("g.esgraph")).toContain("second");
  await s.button("Load from disk").click();
  await s.node("second").waitFor();

  await s.moveNode("a", 0, -50);
  write("third");
  await s.button("Keep mine").click();
  await s.save();
  expect(s.read("g.esgraph")).toContain("second");

  rmSync(join(s.dir, "g.esgraph"));
  await s.button("Keep mine").click();
  await s.save();
  expect(JSON.parse(s.read("g.esgraph")).nodes[0].y).toBe(-57);
});

test("neither a dropped connection nor a closed tab loses an edit", async () => {
  let line: WebSocketRoute | undefined;
  let down = false;
  const s = await start({ "g.esgraph": usual }, (page) =>
    page.routeWebSocket(/socket$/, (route) => {
      line = route;
      if (down) route.close();
      else route.connectToServer();
    }),
  );
  await s.open("g.esgraph");
  await s.node("a").waitFor();
  down = true;
  await line?.close();
  await s.page.getByText("The connection to the studio is lost").waitFor();
  await s.moveNode("a", 20, 0);
  await s.button("Download unsaved files").waitFor();
  down = false;
  await eventually(() => existsSync(join(s.dir, ".weft-drafts/.gitignore"))).toBe(true);

  const context = s.page.context();
  const warning = s.page.waitForEvent("dialog");
  await s.page.close({ runBeforeUnload: true });
  expect((await warning).type()).toBe("beforeunload");
  await (await warning).accept();
  expect(s.read("g.esgraph")).toBe(usual);

  s.page = await context.newPage();
  await s.page.goto(s.url);
  await s.page.getByText("Unsaved edits were recovered: g.esgraph.").waitFor();
  await s.save();
  expect(s.read("g.esgraph")).toBe(usual.replace('"x": 34', '"x": 54'));
});

test("a broken graph opens as text, and is drawn once it is mended", async () => {
  const s = await start({ "g.esgraph": '{"nodes": [{"id": "<b>a</b>", "kind": "call", "ref": "<i>x</i>"}]' });
  await s.open("g.esgraph");
  await s.page.locator(".cm-content").press("ControlOrMeta+End");
  await s.page.keyboard.type("}");
  await s.save();
  await eventually(() => s.node("<b>a</b>").locator("header small").innerText()).toBe("<i>x</i>");
});
