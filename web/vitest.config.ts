import { defineConfig } from "vitest/config";

// The browser tests build programs and drive Chromium, so they run one file at a time.
export default defineConfig({
  test: { fileParallelism: false, testTimeout: 300_000, hookTimeout: 300_000 },
});
