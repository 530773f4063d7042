import { defineConfig } from "vite";

// The result is committed, so that installing and exporting need no Node.
// It is a classic script, which can still say what is wrong when the page is opened as a file.
// A second build, with `--mode worker`, adds the service worker.
export default defineConfig(({ mode }) => {
  const [entry, file] = mode === "worker" ? ["worker", "weft-worker.js"] : ["page", "weft.js"];
  return {
    build: {
      outDir: "../../internal/tool/export/player",
      emptyOutDir: mode !== "worker",
      lib: {
        entry: `src/site/${entry}.ts`,
        formats: ["iife"],
        name: "weft",
        fileName: () => file,
        cssFileName: "weft",
      },
    },
  };
});
