import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const port = Number(process.env.SGS_TEST_PORT ?? 4173);

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  workers: 2,
  timeout: 150_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    actionTimeout: 30_000,
    locale: "zh-CN",
    // Only the test of working offline waits for the whole site to be stored.
    serviceWorkers: "block",
    launchOptions: { executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim() },
  },
  webServer: { command: `vite preview --host 127.0.0.1 --port ${port} --strictPort`, port },
});
