import { readFileSync } from "node:fs";
import { Folder } from "./command";
import { button, expect, lookOutFor, openStudio, packFiles, test } from "./studio";
import { Trials } from "./trials";

/** `SGS_TRIALS=300` plays more. */
const TRIALS = Number(process.env.SGS_TRIALS ?? 10);

const starter = (name: string): string => readFileSync(`../crates/project/src/starter/zh/${name}`, "utf8");
const PACK = { "pack.toml": starter("pack.toml").replace("NAME", "mine"), "武将.sgs": starter("generals.sgs") };

function results(files: Record<string, string | Uint8Array>): { passed: number; failed: number; accepted: number } {
  return JSON.parse(new Folder(files).run("test . --accept --format json").stdout);
}

test("a table is set, played, asked about and kept, and the command passes it", async ({ page }) => {
  await openStudio(page, { ...PACK, "武将.sgs": PACK["武将.sgs"].replaceAll("\n", "\r\n") }, "#/scenarios");
  const dialog = page.getByRole("dialog");
  await button(page.getByRole("region", { name: /^牌堆顶/ }), "加牌").click();
  for (const name of ["♣", "决斗", "好了"]) await button(dialog, name).click();
  await button(page.getByRole("region", { name: "乙的手牌" }), "加牌").click();
  for (const name of ["杀", "好了"]) await button(dialog, name).click();
  await button(page.getByRole("article", { name: "乙" }), "体力减一").click();
  await page.getByLabel("谁的回合").selectOption("乙");
  await button(page, "开始试招").click();

  await button(page, "回击：为什么没发动？").click();
  await expect(dialog).toContainText("这个时机一直没有到来");
  await page.keyboard.press("Escape");
  await button(page, "直接触发…").click();
  await button(dialog, "甲死亡").click();
  await expect(page.getByRole("log")).toContainText("甲");
  await button(page, "撤销").click();
  await expect(page.getByRole("log")).toBeEmpty();

  await button(page.locator(".hand"), /^杀/).first().click();
  await page.locator('[data-seat="1"] [data-choosable]').click();
  await button(page, "确定").click();
  await expect(page.locator("[data-asking=use]")).toBeVisible();
  await page.locator(".prompt [data-answer]").click();
  await expect(page.locator("[data-asking=trigger]")).toBeVisible();
  await page.reload();
  await button(page.locator(".prompt"), "回击").click();
  await expect(button(page, "回击：已生效")).toBeVisible();

  await button(page, "存为测试").click();
  await expect(dialog.getByRole("checkbox", { name: "乙的体力 3 → 2" })).toBeChecked();
  await expect(dialog.getByLabel("名字")).toHaveValue(/^回击：\S+$/);
  await dialog.getByRole("checkbox", { name: /^乙的手牌 / }).uncheck();
  await dialog.getByText(/^其他可以核对的/).click();
  await dialog.getByRole("checkbox", { name: "乙现在不能使用【杀】" }).check();
  await dialog.getByLabel("名字").fill("回击：判定为黑色则造成伤害");
  await button(dialog, "保存").click();
  await expect(dialog.getByRole("alert")).toContainText("回击：判定为黑色则造成伤害");
  await dialog.getByLabel("名字").fill('<b>"黑"</b>');
  await button(dialog, "保存").click();
  await expect(page.locator(".case.good")).toContainText('<b>"黑"</b>');

  const files = await packFiles(page);
  const kept = String(files["武将.sgs"]).slice(PACK["武将.sgs"].replaceAll("\n", "\r\n").length);
  expect(kept).toContain("    牌堆顶 决斗[♣A]\r\n");
  expect(kept).toContain("    甲 发动 回击\r\n    断言 甲.体力 == 2\r\n    断言 乙.体力 == 2\r\n");
  expect(kept).toContain("乙 不能 使用 杀");
  expect(kept).not.toContain("乙.手牌");
  // Only the starter's own test lacks a snapshot.
  expect(results(files)).toMatchObject({ passed: 2, failed: 0, accepted: 1 });

  await page.getByRole("link", { name: "逐步查看" }).click();
  await expect(page.locator(".stepper output")).toHaveText(/^1 \//);
  for (const _ of [1, 2, 3]) await page.keyboard.press("ArrowDown");
  await expect(page.locator(".trace .now")).toHaveText("甲发动“回击”");
  await expect(page.locator(".events")).toContainText("受到伤害后");
  await expect(page.locator(".excerpt .now")).toContainText("受到伤害后(自己)");
});

test("scenarios are run, reviewed, deleted and suggested, and their gaps are shown", async ({ page }) => {
  const table = "座位 甲 { 手牌 杀 }\n座位 乙: 魏卒\n甲 使用 杀 指定 乙\n";
  const more = `测试 "错的" {\n${table}甲 发动 回击\n}\n\n测试 "变了的" {\n${table}}\n`;
  const saved = '---\ndescription: "sgs traces, format 1"\n---\n## 错的\n无\n\n## 变了的\n甲对乙使用闪\n';
  await openStudio(page, { ...PACK, "b.sgs": more, "b.snap": saved }, "#/scenarios?tab=mutate");
  await expect(button(page, "开始查漏")).toBeDisabled();
  await page.getByRole("link", { name: "去看测试" }).click();
  const [failed, changed] = [page.locator(".case.bad"), page.locator(".case.warn")];
  await expect(failed.getByRole("alert")).toContainText("一直没有机会执行");
  await expect(failed).not.toContainText("sgs trace");
  await expect(failed.getByRole("link", { name: "在代码页打开" })).toHaveAttribute("href", /file=b.sgs&line=5$/);
  await expect(changed.locator(".removed")).toHaveText("甲对乙使用闪");
  await button(failed, "删除").click();
  await button(page.getByRole("dialog"), "删除").click();
  await expect(failed).toHaveCount(0);
  await button(page, "全部接受（2）").click();
  await expect(page.locator(".case.good")).toHaveCount(2);
  const files = await packFiles(page);
  expect(files["b.sgs"]).toBe(`测试 "变了的" {\n${table}}\n`);
  expect(files["b.snap"]).toMatch(/---\n## 变了的\n甲对乙使用杀/);

  await page.getByRole("link", { name: "查漏" }).click();
  await button(page, "开始查漏").click();
  await expect(page.locator(".survivors")).toContainText("当一名角色受到伤害后");
  await expect(button(page, "开始查漏")).toBeVisible();
  const stopped = await lookOutFor(page, "button", "停止", "click");
  await button(page, "推荐测试来补上").click();
  await stopped();
  await expect(page.getByText(/^已停止/)).toBeVisible();
  await button(page, "开始推荐").click();
  const suggested = page.locator(".case", { hasText: "不能发动回击" }).first();
  await button(suggested, "留下").click();
  await expect(page.getByRole("link", { name: "测试 3" })).toBeVisible();
  expect(results(await packFiles(page))).toMatchObject({ passed: 3, failed: 0, accepted: 0 });

  await openStudio(page, { ...PACK, "b.sgs": "技能 坏的 { 出牌阶段限一次 { 摸排(自己, 1) } }" }, "#/scenarios");
  await expect(page.getByRole("alert")).toContainText("摸排");
});

test("whatever table is set and however it is played, what is kept passes with every check", () => {
  test.setTimeout(test.info().timeout + 3000 * TRIALS);
  const trials = new Trials({ ...PACK });
  const written = Array.from({ length: TRIALS }, (_, seed) => trials.written(seed)).filter((it) => it !== null);
  expect(written.length).toBeGreaterThan(TRIALS * 0.7);
  trials.keep(written);
  expect(results(trials.files)).toMatchObject({ passed: written.length + 1, failed: 0, accepted: 1 });
});
