import { defineConfig } from "vite";

export default defineConfig({
  // The site may be put under any path.
  base: "./",
  worker: { format: "es" },
  build: { reportCompressedSize: false, rolldownOptions: { input: ["index.html", "host.html"] } },
  // The manual and the shipped packs are read from the checkout.
  server: { fs: { allow: [".."] } },
});
