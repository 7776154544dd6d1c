// Opens a served copy of the site as a newcomer would, and takes a sentence to a working general. `scripts/try-release` runs it.

import { execSync } from "node:child_process";
import { chromium, expect } from "@playwright/test";

const [site] = process.argv.slice(2);
if (!site) throw new Error("usage: try-site.mjs URL");

const soon = expect.configure({ timeout: 120_000 });
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath });
try {
  const context = await browser.newContext({ locale: "zh-CN" });
  context.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("response", (response) => {
    const url = response.url();
    if (/^https?:/.test(url) && (response.status() >= 400 || !url.startsWith(site))) faults.push(url);
  });
  const page = await context.newPage();
  await page.goto(site);

  await page.getByText("写我自己的武将").click();
  await page.getByLabel("技能描述，或整名武将").fill("结束阶段，你可以摸两张牌。");
  await page.getByRole("button", { name: "填入", exact: true }).click();
  await soon(page.getByRole("dialog")).toBeHidden();
  await page.getByLabel("武将名").fill("试作者");
  await soon(page.locator("[aria-busy=false] [data-verdict=agrees]")).toBeVisible();
  await soon(page.locator(".card-face").first()).toContainText("试");
  await soon(page.locator("[data-saving]")).toHaveAttribute("data-saving", "saved");

  await page.goto(`${site}#/code`);
  await soon(page.locator(".cm-content")).toContainText("摸牌(自己, 2)");

  // It takes over only once it has stored every file of the site.
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(faults).toEqual([]);
  console.log(`${site} made a general, drew its card and stored itself for working offline`);
} finally {
  await browser.close();
}
