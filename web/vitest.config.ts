import { defineConfig } from "vitest/config";

// The browser tests build programs and drive Chromium, so they run one file at a time.
// On a busy machine a page can shift under a scripted pointer, so a failed test gets one more try, which the report shows.
export default defineConfig({
  test: { fileParallelism: false, retry: 1, testTimeout: 300_000, hookTimeout: 300_000 },
});
