import { expect, lookOutFor, openStudio, packFiles, test } from "./studio";

const PACK = {
  "pack.toml": 'name = "我的"\n[dependencies]\nstandard = {}\n',
  "武将.sgs": "武将 阿甲 { 势力 魏  体力 4  男性 }\n",
};

test("an author finds a skill by its wording and a general by browsing, and copies both", async ({ page }) => {
  await openStudio(page, PACK, "#/library");
  const box = page.getByRole("searchbox");
  await box.fill("黑桃手牌当酒");
  const best = page.locator(".example").first();
  await expect(best.getByRole("heading")).toHaveText("酒池");
  await expect(best.locator("mark").first()).toContainText("黑桃手牌当");
  await expect(best.locator(".snippet")).toContainText("将 1张手牌 限于 ♠ 当 酒");
  await best.getByRole("button", { name: /加给/ }).click();
  await expect(page).toHaveURL(/#\/general$/);
  const files = await packFiles(page);
  expect(files["武将.sgs"]).toContain("技能 新酒池");
  expect(files["pack.toml"]).toContain("maneuver");

  await page.goBack();
  await expect(box).toHaveValue("黑桃手牌当酒");
  await box.fill("今天天气不错");
  await expect(page.getByText("没有相近的技能或配方")).toBeVisible();
  await box.fill("");
  await page.getByRole("button", { name: "神话再临·山" }).click();
  await page.getByRole("button", { name: "魏", exact: true }).click();
  await expect(page.locator(".library-tiles strong")).toHaveText(["张郃", "邓艾"]);
  await page.getByRole("link", { name: /邓艾/ }).click();
  const told = await lookOutFor(page, ".notices", "它用到的“新急袭”也一并复制了");
  await page.getByRole("button", { name: "复制一份来改" }).click();
  await told();
  await expect(page).toHaveURL(/#\/general$/);
  expect((await packFiles(page))["武将.sgs"]).toContain("武将 新邓艾");

  await page.goto("./#/library?recipe=nothing");
  await expect(page.getByRole("alert")).toContainText("找不到");
});

test("the manual is read, searched and copied from on a phone, in both languages", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.setViewportSize({ width: 390, height: 800 });
  await openStudio(page, PACK, "#/library?shelf=manual");
  await page.getByRole("link", { name: /语言指南/ }).click();
  await page.getByRole("button", { name: "复制代码" }).first().click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^武将 示例 \{/);
  await page.getByRole("button", { name: /本页目录/ }).click();
  await page.getByRole("navigation", { name: "本页目录" }).getByRole("link", { name: "修正与禁止" }).click();
  await expect(page.getByRole("heading", { name: "修正与禁止" })).toBeInViewport();
  await page.getByRole("link", { name: "这张表" }).click();
  await expect(page.getByRole("heading", { name: "可以修正和禁止的事" })).toBeInViewport();
  expect(await page.locator("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);

  await page.getByRole("searchbox").fill("获得护甲");
  await page.locator(".library-passages a").first().click();
  await expect(page.locator(".sought")).toContainText("过程 获得护甲(");
  await expect(page.locator(".sought")).toBeInViewport();
  await page.getByRole("button", { name: "English" }).click();
  await expect(page.getByRole("heading", { name: "Built-ins" })).toBeVisible();

  await page.goto("./#/library?page=nothing");
  await expect(page.getByRole("alert")).toContainText("no page");
});
