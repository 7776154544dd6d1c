import { defineConfig } from "vite";

export default defineConfig({
  // The site may be put under any path.
  base: "./",
  worker: { format: "es" },
  build: { reportCompressedSize: false },
  // The manual and the shipped packs are read from the checkout.
  server: { fs: { allow: [".."] } },
});
