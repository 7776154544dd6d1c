// Builds the script and the style of the page that `sgs trace --html` writes. They are committed, since `cargo install`
// has no Node.

import { defineConfig } from "vite";

export default defineConfig({
  publicDir: false,
  build: {
    outDir: "../cli/src/commands/page",
    emptyOutDir: false,
    reportCompressedSize: false,
    modulePreload: false,
    cssCodeSplit: false,
    assetsInlineLimit: Number.POSITIVE_INFINITY,
    rollupOptions: { input: "src/trace/main.tsx", output: { entryFileNames: "trace.js", assetFileNames: "trace.css" } },
  },
});
