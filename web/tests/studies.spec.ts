import { readFileSync } from "node:fs";
import { expect, openStudio, packFiles, test } from "./studio";

const MANIFEST = 'name = "试验"\nedition = 2026\nlanguage = "zh"\n[dependencies]\nstandard = {}\n';

test("a study is stopped with its figures so far, and finds a strong general strong", async ({ page }) => {
  const source = `general 天人 { kingdom 群  hp 8  male  skills 丰收, 咆哮 }
skill 丰收 { may at end_phase(self) { draw(self, 6) } }\n`;
  await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": source }, "#/studies");
  await page.getByRole("button", { name: "10000" }).click();
  await page.getByRole("button", { name: "开始测强度" }).click();
  await expect(page.locator(".verdicts")).toContainText("天人强于平均水平");
  await page.getByRole("button", { name: "停止" }).click();
  await expect(page.getByText(/已停止 \d+ \/ 10000 局/)).toBeVisible();
  await expect(page.getByRole("row", { name: /丰收/ }).locator(".mark circle")).toBeVisible();

  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "下载表格" }).click();
  expect(readFileSync(await (await saving).path(), "utf8")).toMatch(/^\uFEFF.*丰收/s);
});

test("a hunt finds an error, and keeps it as a scenario", async ({ page }) => {
  const source = `general 算士 { kingdom 群  hp 4  male  skills 均分 }
skill 均分 { may at end_phase(self) { draw(self, 4 / self.hand.count) } }\n`;
  await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": source }, "#/studies?job=fuzz");
  await page.getByRole("button", { name: "开始找毛病" }).click();
  await expect(page.locator(".finding")).toContainText("运行时出错");
  await expect(page.getByRole("link", { name: "武将.sgs 第 2 行" })).toBeVisible();
  await page.getByRole("button", { name: "存为测试" }).click();
  await expect(page).toHaveURL(/#\/scenarios/);
  expect((await packFiles(page))["fuzz/error-均分.sgs"]).toContain("算士");
});
