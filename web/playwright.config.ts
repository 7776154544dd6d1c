import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const port = Number(process.env.SGS_TEST_PORT ?? 4173);

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  workers: 2,
  // Only a failure waits so long. On a busy machine, starting a core and playing its first games takes most of a minute.
  timeout: 300_000,
  retries: process.env.CI ? 1 : 0,
  expect: { timeout: 90_000 },
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    actionTimeout: 90_000,
    locale: "zh-CN",
    // Only the test of working offline waits for the whole site to be stored.
    serviceWorkers: "block",
    launchOptions: { executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim() },
  },
  webServer: { command: `vite preview --host 127.0.0.1 --port ${port} --strictPort`, port },
});
