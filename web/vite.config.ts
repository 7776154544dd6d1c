import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { fonts } from "./scripts/fonts.mjs";
import { manual } from "./scripts/manual.mjs";

export default defineConfig({
  // The site may be put under any path.
  base: "./",
  plugins: [
    fonts(),
    manual(),
    VitePWA({
      // `keeping/offline.ts` registers it, and `public` has the manifest, so that no other page gets either.
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ["**/*"],
        globIgnores: ["host.html", "**/*.gz"],
        maximumFileSizeToCacheInBytes: 64 << 20,
        // Routes are in the fragment, so any other address is not the studio's to answer.
        navigateFallback: null,
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
    }),
  ],
  worker: { format: "es" },
  build: { reportCompressedSize: false, rolldownOptions: { input: ["index.html", "host.html"] } },
  // The manual and the shipped packs are read from the checkout.
  server: { fs: { allow: [".."] } },
});
