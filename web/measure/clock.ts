import type { Page } from "playwright-core";

/** Returns a function that gives the CPU time of the page's main thread since now, in milliseconds. */
export async function cpuClock(page: Page): Promise<() => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () =>
    1000 * ((await session.send("Performance.getMetrics")).metrics.find((m) => m.name === "ThreadTime")?.value ?? 0);
  const start = await read();
  return async () => (await read()) - start;
}
