import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { fixChance, playOn } from "./player";
import { button, downloading, expect, lookOutFor, openStudio, packFiles, test } from "./studio";

const MANIFEST = `name = "擂台"
language = "zh"
[dependencies]
standard = {}
maneuver = {}
fire = {}
wind = {}
`;

/** Between them, their skills ask for every kind of answer. In 切磋 every card is a 杀, and nobody can dodge. */
const SOURCE = `general 多面手 { kingdom 群  hp 3  female  skills 制衡, 奇袭, 连环, 蛊惑, 武圣 }
general 木人 { kingdom 魏  hp 3  male  skills 站桩 }
skill 站桩 {
    text "结束阶段，你摸一张牌。"
    at end_phase(self) { draw(self, 1) }
}
role 守方, 攻方
mode 切磋 {
    text "切磋。只有【杀】的三人局。"
    players 3
    sides 守方, 攻方
    deck { 杀 ${"♠7 ".repeat(40)} }
    option cards_dealt { text "起手的牌数。"  range 1..8  default 4 }
    draft {
        for who in players {
            set_role(who, if who.seat == 1 { 守方 } else { 攻方 })
            set_general(who, 木人)
        }
    }
    deal { deal_hands(cards_dealt) }
    play { play_rounds() }
    after death(anyone) { win(攻方, seats where 攻方) }
}
`;

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };

async function startSparring(page: Page, source = SOURCE): Promise<void> {
  await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": source }, "#/play");
  await button(page, /^切磋/).click();
  await page.getByLabel("起手的牌数").fill("3");
  await button(page, "守方").click();
  await button(page, "开始对战").click();
}

const hand = (page: Page): Locator => page.locator(".hand .playing-card");
const seat = (page: Page, number: number): Locator => page.locator(`[data-seat="${number}"] > button`);

test.describe("on a phone", () => {
  test.use(PHONE);

  test("every mode is played to its end, and every answer can be reached", async ({ page }) => {
    await fixChance(page, 5);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": SOURCE }, "#/play");
    await expect(page.getByRole("combobox", { name: "武将" })).toHaveValue("擂台::多面手");
    const met = new Set<string>();
    const modes = await page.locator(".modes b").allTextContents();
    expect(modes).toHaveLength(8);
    for (const mode of modes) {
      await page.locator(".modes").getByText(mode).click();
      if (mode === "国战") await button(page, "3").click();
      await button(page, "开始对战").click();
      await expect(page.locator(".game-name")).toContainText(mode);
      const played = await playOn(page);
      for (const kind of played.met) met.add(kind);
      expect(played.questions, mode).toBeGreaterThan(0);
      await expect(page.locator(".result h2"), mode).toHaveText(/胜利|败北|平局/);
      expect(await page.locator("main").evaluate((main) => main.scrollHeight - main.clientHeight), mode).toBe(0);
      if (mode === "身份局") await expect(page.locator(".seat .role")).toHaveCount(8);
      await button(page, "新局").click();
    }
    expect([...met].sort().join(" ")).toBe("card convert done option pass recast seat skill unseen value");
  });

  test("a game is played by touch, and outlives the view, the page, its worker and its pack", async ({ page }) => {
    await fixChance(page, 1, "slow");
    await page.addInitScript(() => {
      const Real = Worker;
      window.Worker = class extends Real {
        constructor(...given: ConstructorParameters<typeof Real>) {
          super(...given);
          addEventListener("lose-workers", () => this.dispatchEvent(new ErrorEvent("error", { message: "lost" })));
        }
      };
    });
    await startSparring(page);
    await expect(hand(page)).toHaveCount(5);

    await seat(page, 2).tap();
    await expect(page.getByRole("dialog")).toContainText("结束阶段，你摸一张牌");
    await button(page, "关闭").tap();
    await button(page, "站桩").tap();
    await expect(page.getByRole("tooltip")).toContainText("结束阶段，你摸一张牌");

    // A long press reads what a tap would choose.
    await hand(page).last().dispatchEvent("pointerdown", { pointerType: "touch" });
    await expect(page.getByRole("tooltip")).toContainText("基本牌");

    // A card that needs a target is lifted at a tap, and can be put down again.
    await hand(page).last().tap();
    await expect(page.locator(".asked")).toContainText("请选择【杀】的目标");
    await button(page, "取消").tap();
    await expect(page.locator(".asked")).toContainText("出牌阶段");
    await hand(page).last().tap();
    await expect(seat(page, 3)).toHaveAttribute("data-choosable");
    await seat(page, 3).tap();
    await button(page, "确定").tap();
    await expect(seat(page, 3)).toHaveAccessibleName(/体力 2\/3/);
    await button(page, "悔棋").tap();
    await expect(seat(page, 3)).toHaveAccessibleName(/体力 3\/3/);
    await button(page, "提示").tap();
    await expect(page.locator("[data-hinted]")).toHaveCount(1);

    await hand(page).last().tap();
    await expect(page.locator(".asked")).toContainText("请选择【杀】的目标");
    await page.getByRole("link", { name: "资料" }).tap();
    await page.getByRole("link", { name: "对战" }).tap();
    await expect(page.locator(".asked")).toContainText("请选择【杀】的目标");
    await page.evaluate(() => dispatchEvent(new Event("lose-workers")));
    await seat(page, 2).tap();
    await button(page, "确定").tap();
    await expect(page.locator(".asked")).toContainText("弃牌");
    await page.reload();
    await expect(seat(page, 2)).toHaveAccessibleName(/体力 2\/3/);

    // The bots wait between their moves, until they are skipped.
    await hand(page).last().tap();
    const paused = await lookOutFor(page, "button", "暂停", "click");
    await button(page, "确定").tap();
    await paused();
    await expect(page.locator(".turn")).toContainText("木人(2)");
    await button(page, "跳过").tap();
    await expect(page.locator(".asked, .result")).toContainText(/出牌阶段|败北/);
    await button(page, "悔棋").tap();

    await page.evaluate(() => {
      location.hash = `#/code?${new URLSearchParams({ file: "武将.sgs", line: "1" })}`;
    });
    await page.locator(".cm-content").click();
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(SOURCE.replace("魏  hp 3", "魏  hp 5"));
    await page.getByRole("link", { name: "对战" }).tap();
    await expect(seat(page, 2)).toHaveAccessibleName(/体力 2\/3/);
    await button(page, "用新版重开").tap();
    await expect(seat(page, 2)).toHaveAccessibleName(/体力 5\/5/);
    await expect(button(page, "用新版重开")).toBeHidden();

    await button(page, "新局").tap();
    await button(page, "看电脑对打").tap();
    await button(page, "直接看结果").tap();
    await expect(page.locator(".result h2")).toHaveText("攻方获胜");
    await button(page, "再来一局").tap();
    await expect(page.locator(".asked")).toHaveText("观战中");
  });
});

test("a game is played by keyboard, saved, stepped through, played on and cut into a scenario", async ({ page }) => {
  await fixChance(page, 1);
  await startSparring(page);
  await expect(hand(page)).toHaveCount(5);
  await page.keyboard.press("ArrowRight");
  await hand(page).first().focus();
  await expect(page.getByRole("tooltip")).toContainText("杀");
  await page.keyboard.press("Enter");
  await expect(seat(page, 2)).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(hand(page).first()).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(seat(page, 2)).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(button(page, "确定")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("log")).toContainText("木人(1)对木人(3)使用杀");
  await playOn(page);
  const saved = await downloading(page, "保存录像");
  expect(saved.suggestedFilename()).toBe("切磋 · 3人.sgsr");
  const buffer = readFileSync(await saved.path());

  await button(page, "新局").click();
  const open = (buffer: Buffer) =>
    page.getByLabel("打开录像").setInputFiles({ name: "旧局.sgsr", mimeType: "application/octet-stream", buffer });
  await open(buffer.subarray(0, 99));
  await expect(page.locator(".notices")).toContainText("旧局.sgsr");
  await button(page, "关闭").click();
  await open(buffer);
  await expect(page.locator(".shown-hand")).toHaveCount(2);
  await page.getByLabel("进度").press("End");
  await expect(page.locator(".result")).toContainText("攻方获胜");
  await page.getByLabel("进度").press("Home");
  await button(page, "下一步").click();
  await expect(page.locator(".recorded")).toContainText("请选择【杀】的目标 → 木人(3)");
  await button(page, "下一步").click();
  await expect(seat(page, 3)).toHaveAccessibleName(/体力 2\/3/);
  await button(page, "上一步").click();
  await expect(seat(page, 3)).toHaveAccessibleName(/体力 3\/3/);

  await button(page, "更多").click();
  await page.getByLabel("视角").selectOption("2");
  await page.getByLabel("亮出所有手牌和身份").click();
  await expect(page.locator(".dock .seat")).toHaveAttribute("data-seat", "2");
  await expect(page.locator(".shown-hand")).toHaveCount(0);
  await page.getByLabel("视角").selectOption("1");
  await button(page, "从这里接手木人(1)").click();
  await expect(seat(page, 2)).toHaveAttribute("data-choosable");
  await seat(page, 2).click();
  await button(page, "确定").click();
  await expect(seat(page, 2)).toHaveAccessibleName(/体力 2\/3/);

  await button(page, "更多").click();
  await button(page, "把这一刻存为测试").click();
  await expect(page).toHaveURL(/#\/scenarios\?file=/);
  expect((await packFiles(page))["对局片段1.sgs"]).toContain("[3, 2, 3]");
});

test("an endless skill ends the game at its line, and a pack with a mistake starts none", async ({ page }) => {
  await fixChance(page, 1);
  await startSparring(page, SOURCE.replace("{ draw(self, 1) }", "{ loop { } }"));
  await playOn(page);
  await expect(page.locator(".result")).toContainText("对局中止");
  await page.getByRole("link", { name: "武将.sgs 第 5 行" }).click();
  await expect(page).toHaveURL(/#\/code\?file=.*&line=5/);

  await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": SOURCE.replace("skills 站桩", "skills 站庄") }, "#/play");
  await expect(page.getByRole("alert")).toContainText("站庄");
  await expect(button(page, "开始对战")).toBeHidden();
});
