import { defineConfig } from "vite";

// The result is committed and embedded in the weft command, so its file names stay the same from build to build.
export default defineConfig({
  base: "./",
  build: {
    outDir: "../../internal/tool/studio/dist",
    emptyOutDir: true,
    cssTarget: ["chrome123", "firefox120", "safari17.5"], // they have light-dark(), which the theme switch needs
    modulePreload: false,
    chunkSizeWarningLimit: 1200,
    license: { fileName: "licenses.txt" },
    rolldownOptions: {
      input: ["index.html", "player.html"],
      output: { entryFileNames: "[name].js", chunkFileNames: "shared-[name].js", assetFileNames: "[name][extname]" },
      checks: { moduleLevelDirective: false },
    },
  },
});
