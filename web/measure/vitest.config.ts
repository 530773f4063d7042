import { defineConfig } from "vitest/config";

// Vitest is only the runner here: it prints timings, and judges none.
export default defineConfig({
  test: { include: ["measure/{player,studio}.ts"], testTimeout: 600_000, disableConsoleIntercept: true },
});
