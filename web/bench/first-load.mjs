// What a first visit downloads, from a host that uses gzip: `node bench/first-load.mjs`, after `scripts/build`.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { withSite } from "./site.mjs";

await withSite(async (newPage) => {
  const page = await newPage();
  /** @type {Set<string>} */
  const paths = new Set();
  page.context().on("request", (request) => {
    const { protocol, pathname } = new URL(request.url());
    if (protocol === "http:") paths.add(pathname === "/" ? "/index.html" : pathname);
  });
  const start = performance.now();
  await page.goto("./");
  await page.locator("textarea").first().waitFor();
  console.log(`The form showed after ${(performance.now() - start).toFixed(0)} ms, on loopback.`);
  // By then the card has its fonts too.
  await page.waitForTimeout(10_000);
  let total = 0;
  for (const path of paths) {
    const bytes = readFileSync(new URL(`../dist${path}`, import.meta.url));
    const size = Math.min(bytes.length, gzipSync(bytes).length);
    if (size > 20_000) console.log(`${size}`.padStart(9), path);
    total += size;
  }
  console.log(`${(total / 1e6).toFixed(2)} MB in ${paths.size} files`);
});
