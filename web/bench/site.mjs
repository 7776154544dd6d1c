import { execSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { preview } from "vite";

/**
 * Serves the built site to a Chromium. Each new page is a first visit, and stores nothing for use offline.
 * @param {(newPage: () => Promise<import("@playwright/test").Page>) => Promise<void>} measure
 */
export async function withSite(measure) {
  const server = await preview({
    root: fileURLToPath(new URL("..", import.meta.url)),
    preview: { host: "127.0.0.1", port: Number(process.env.SGS_TEST_PORT ?? 4173) },
  });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  });
  try {
    await measure(() => browser.newPage({ baseURL: server.resolvedUrls?.local[0], serviceWorkers: "block" }));
  } finally {
    await browser.close();
    await server.close();
  }
}
