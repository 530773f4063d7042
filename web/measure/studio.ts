// Prints the figures of docs/studio.md. Run it with `npm run measure:studio`.
import { test } from "vitest";
import { eventually } from "../test/harness";
import { graphOf, type Studio, studios } from "../test/studio";
import { cpuClock } from "./clock";

const start = studios();
const [runs, frames] = [4, 20];
const middle = "log262";

/** A grid of 500 nodes that log and 500 that add, with 1,478 wires. */
function thousandNodes(): string {
  const nodes: object[] = [];
  const wires: string[] = [];
  for (let i = 0; i < 500; i++) {
    const [x, y] = [(i % 25) * 260, Math.floor(i / 25) * 240];
    nodes.push({ id: `log${i}`, kind: "call", ref: "debug.log", x, y });
    nodes.push({ id: `add${i}`, kind: "call", ref: "math.add", literals: { b: i }, x: x - 100, y: y + 110 });
    wires.push(`add${i}.result>log${i}.message`);
    if (i > 0) wires.push(`log${i - 1}.then>log${i}`);
    if (i % 25 > 0) wires.push(`add${i - 1}.result>add${i}.a`);
  }
  nodes[0] = { id: "log0", kind: "event.start", x: 0, y: 0 };
  return graphOf(nodes, wires.slice(1));
}

/** Drags from the middle node, out and back, one step a frame. Returns the best run's CPU time for a frame. */
async function drag({ page, node }: Studio, button: "left" | "middle"): Promise<string> {
  const box = await node(middle).boundingBox();
  if (!box) throw new Error("The middle node is out of view.");
  const step = async (by: number) => {
    await page.mouse.move(box.x + box.width / 2 + 2 * by, box.y + box.height / 5 + by);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  await step(0);
  await page.mouse.down({ button });
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const cpu = await cpuClock(page);
    for (let i = 1; i <= frames; i++) await step(5 * Math.min(i, frames - i));
    times.push((await cpu()) / frames);
  }
  await step(5);
  await page.mouse.up({ button });
  await eventually(async () => (await node(middle).boundingBox())?.x).toBeGreaterThan(box.x + 5);
  return `${Math.min(...times).toFixed(1)} ms`;
}

test("1,000 nodes", async () => {
  const s = await start({ "g.esgraph": thousandNodes() });
  const { page } = s;
  const zoomNow = () =>
    page.locator(".react-flow__viewport").evaluate((view) => new DOMMatrix(getComputedStyle(view).transform).a);
  await s.open("g.esgraph");
  // All the graph; then the smallest zoom with pins, the smallest with fields, and full size.
  for (const zoom of [0.14, 0.51, 0.71, 1]) {
    await s.node(middle).hover();
    await page.mouse.wheel(0, -500 * Math.log2(zoom / (await zoomNow())));
    await eventually(zoomNow).toBeCloseTo(zoom);
    await page.waitForTimeout(1000);
    const pan = await drag(s, "middle");
    const one = await drag(s, "left");
    await page.keyboard.press("ControlOrMeta+a");
    console.log(`zoom ${zoom}: pan ${pan}, drag one node ${one}, drag all ${await drag(s, "left")}`);
    await page.keyboard.press("Escape");
    await eventually(() => page.locator(".react-flow__node.selected").count()).toBe(0);
  }
});
