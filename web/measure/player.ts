// Prints the figures of docs/shipping.md. Run it with `npm run measure:player`.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { repository } from "../test/harness";
import { hostSites, press } from "../test/site";
import { cpuClock } from "./clock";

const sites = hostSites();

test("first line", async () => {
  const { url, report } = sites.publish("showcase", join(repository, "examples/showcase"));
  console.log(report);
  const startAtOnce = () =>
    new MutationObserver((_, observer) => {
      document.querySelector<HTMLElement>(".weft-screen:not([hidden]) .weft-primary")?.click();
      if (!document.querySelector(".weft-text")) return;
      observer.disconnect();
      requestAnimationFrame(() => Object.assign(window, { firstLine: performance.now() }));
    }).observe(document, { subtree: true, childList: true });
  const times: number[] = [];
  for (let i = 0; i < 9; i++) {
    const page = await sites.open(url, {}, startAtOnce);
    times.push(
      Math.round(Number(await (await page.waitForFunction(() => Reflect.get(window, "firstLine"))).jsonValue())),
    );
    await page.context().close();
  }
  console.log(`first line, from navigation with an empty cache: ${times.sort((a, b) => a - b).join(", ")} ms`);
});

test.each(["unseen", "sprites"])("10,000 movers, %s", async (kind) => {
  const dir = join(repository, "bench/workloads/graph/movers");
  const files = Object.fromEntries(readdirSync(dir).map((name) => [name, readFileSync(join(dir, name), "utf8")]));
  const edit = (name: string, change: (doc: { entities: { id: number; components: unknown[] }[] }) => void) => {
    const doc = JSON.parse(files[name] as string);
    change(doc);
    files[name] = JSON.stringify(doc);
  };
  edit("scene.esscene", (doc) => {
    doc.entities = doc.entities.flatMap((spawner) => Array.from({ length: 10 }, (_, id) => ({ ...spawner, id })));
  });
  if (kind === "sprites") {
    edit("unit.esprefab", (doc) =>
      doc.entities[0]?.components.push({ type: "Sprite", data: { size: { x: 4, y: 4 } } }),
    );
  }
  files["weft.json"] = JSON.stringify({ limits: { steps: 100_000 } });
  const page = await sites.open(sites.publish(kind, sites.project(files)).url);
  await press(page, "New game");
  await page.keyboard.down("ArrowLeft");
  await page.waitForTimeout(3000);
  const cpu = await cpuClock(page);
  const seconds = 5;
  const frames = await page.evaluate(async (length) => {
    let count = 0;
    for (const end = performance.now() + length; performance.now() < end; count++)
      await new Promise(requestAnimationFrame);
    return count;
  }, seconds * 1000);
  console.log(
    `movers, ${kind}: ${frames / seconds} frames a second, ${((await cpu()) / frames).toFixed(1)} ms of CPU a frame`,
  );
});
