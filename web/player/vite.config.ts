import { defineConfig } from "vite";

// The result is committed, so that installing and exporting need no Node.
// It is a classic script, which can still say what is wrong when the page is opened as a file.
export default defineConfig({
  build: {
    outDir: "../../internal/tool/export/player",
    emptyOutDir: true,
    lib: { entry: "src/page.ts", formats: ["iife"], name: "weft", fileName: () => "weft.js", cssFileName: "weft" },
  },
});
