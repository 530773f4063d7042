import { defineConfig } from "vitest/config";

// Vitest is only the runner here: it prints timings, and judges none.
export default defineConfig({
  test: { include: ["player/measure/budget.ts"], testTimeout: 600_000, disableConsoleIntercept: true },
});
