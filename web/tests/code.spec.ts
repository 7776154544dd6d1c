import type { Locator, Page } from "@playwright/test";
import { button, expect, openStudio, packFiles, test } from "./studio";

const MANIFEST = 'name = "试作"\nversion = "0.1.0"\nedition = 2026\nlanguage = "zh"\n\n[dependencies]\nstandard = {}\n';

/** 𠮷 is two UTF-16 units and four bytes, so it moves every offset after it. */
const SOURCE = `// 𠮷田的设计
武将 守卒 { 势力 魏  体力 4  男性  技能 回击, 英姿 }

技能 回击 {
    描述 "当你受到伤害后，你可以判定，若结果为黑色，你对伤害来源造成1点伤害。"
    受到伤害后(自己) 若 来源 存在 可以 {
        若 判定(自己) 是 黑色 { 造成伤害(自己, 来源, 1) }
    }
}
`;

const TESTS = `测试 "反打" {
    座位 甲 { 手牌 杀 }
    座位 乙: 守卒
    牌堆顶 杀[♣2]
    甲 使用 杀 指定 乙
    乙 发动 回击
    断言 甲.体力 == 3
}
`;

const SNAPSHOTS = `---
description: "sgs traces, format 1"
---
## 反打
甲对乙使用杀[♠7]
  乙受到甲造成的1点伤害（4 -> 3）
    乙发动“回击”
      乙判定：杀[♣2]
      甲受到乙造成的1点伤害（4 -> 3）
`;

const stored = (page: Page, file = "武将.sgs") => expect.poll(async () => (await packFiles(page))[file]);
const word = (page: Page, text: string) => page.locator(".cm-content").getByText(text, { exact: true });
const lit = (within: Page | Locator) => within.locator(".cm-content .lit");

async function checked(page: Page): Promise<void> {
  await expect(page.locator(".code-editor")).toHaveAttribute("data-checked", "true");
}

/** The view has heard of the new place by the time that this is done. */
function jump(page: Page, query: string): Promise<void> {
  return page.evaluate(async (query) => {
    location.hash = `#/code?file=武将.sgs&${query}`;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    // Effects wait for a frame, and then for a task.
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }, query);
}

/** How many steps that takes depends on the pauses in the typing. */
function undoUntil(page: Page, undo: () => Promise<void>, text: unknown): Promise<void> {
  return expect(async () => {
    await undo();
    expect((await packFiles(page))["武将.sgs"]).toEqual(text);
  }).toPass({ intervals: [0], timeout: 90_000 });
}

/** Shows each stage as an input method does, and gives the way to commit. */
async function compose(page: Page, ...stages: string[]): Promise<(text: string) => Promise<void>> {
  const browser = await page.context().newCDPSession(page);
  for (const text of stages) {
    await browser.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  return async (text) => {
    await browser.send("Input.insertText", { text });
    // The editor looks for the end of a composition by a shorter timer of the page's, which so comes first.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
    await checked(page);
  };
}

test("the language server's features, by keyboard and mouse", async ({ page }) => {
  await openStudio(
    page,
    { "pack.toml": MANIFEST, "武将.sgs": SOURCE, "场景.sgs": TESTS, "场景.snap": SNAPSHOTS },
    "#/code?file=武将.sgs&line=7",
  );
  const [here, list] = [
    page.getByRole("region", { name: "光标处" }),
    page.getByRole("region", { name: "扩展包的问题" }),
  ];
  await expect(page.locator(".tok-function")).toHaveText(["判定", "造成伤害"]);
  await expect(list).toContainText("没有发现问题");

  await test.step("a clause and its code light up together", async () => {
    await word(page, "造成伤害").hover();
    await expect(lit(page)).toHaveText(["你对伤害来源造成1点伤害", "造成伤害(自己, 来源, 1)"]);
    await expect(page.locator(".cm-tooltip-hover pre")).toContainText("造成伤害(");
    const at = SOURCE.indexOf("你可以判定") + 2;
    await jump(page, `from=${at}&to=${at}`);
    await page.keyboard.press("ArrowRight");
    await expect(lit(page)).toHaveText(["你可以判定", "可以", "判定(自己)"]);
  });

  await test.step("a mistake is marked, explained and mended", async () => {
    await jump(page, "line=7");
    await page.keyboard.press("End");
    await page.keyboard.press("Enter");
    await page.keyboard.type("摸排(自己, 1");
    await expect(page.locator(".cm-lintRange-error")).toHaveText("摸排");
    await list.getByRole("button", { name: /摸排/ }).click();
    await button(here, "为什么？").click();
    await expect(page.getByRole("dialog")).toContainText("这样写有问题");
    await page.keyboard.press("Escape");
    await button(here, "改为 摸牌").click();
    await stored(page).toContain("1) }\n        摸牌(自己, 1)\n    }");
    await expect(list).toContainText("武将.sgs:");
    await page.keyboard.press("Control+z");
    await expect(page.locator(".cm-lintRange-error")).toHaveText("摸排");
  });

  await test.step("pinyin completes, and a call shows its parameters", async () => {
    await page.keyboard.press("End");
    await page.keyboard.press("Shift+Home");
    await page.keyboard.type("mopai");
    await expect(page.getByRole("option", { selected: true })).toHaveText("摸牌函数");
    // Enter is a new line while the list is being renewed, and for 75 ms after it has opened.
    await expect(list).toContainText("mopai");
    await expect(page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")).toBeVisible();
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
    await page.keyboard.press("Enter");
    await expect(word(page, "摸牌").first()).toBeVisible();
    await page.keyboard.type("(自己, ");
    await expect(page.locator(".cm-tooltip .code-signature mark")).toHaveText("数量: 数字");
  });

  await test.step("undo history survives another view", async () => {
    await page.getByRole("link", { name: "导出" }).click();
    await page.getByRole("link", { name: "代码" }).click();
    await undoUntil(page, () => button(page, "撤销").click(), SOURCE);
  });

  await test.step("a definition in a shipped pack is only read", async () => {
    await word(page, "英姿").click();
    await page.keyboard.press("F12");
    await expect(page.locator(".code-bar")).toContainText("standard/wu.sgs自带，只读");
    await expect(here).toContainText("英姿");
    await page.keyboard.type("zzz");
    await expect(page.locator(".cm-content")).not.toContainText("zzz");
    await button(page, "返回").click();
  });

  await test.step("a rename reaches other files, and a bad one says why", async () => {
    await word(page, "回击").last().click();
    await page.keyboard.press("Shift+F12");
    await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/场景.sgs:6/, /武将.sgs:2/, /武将.sgs:4/]);
    await page.keyboard.press("Escape");
    await page.keyboard.press("F2");
    await page.getByLabel("新名字").fill("不 行");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText("不能用作名字");
    await page.getByLabel("新名字").fill("还𠮷");
    await page.keyboard.press("Enter");
    await stored(page).toBe(SOURCE.replaceAll("回击", "还𠮷"));
    await stored(page, "场景.sgs").toBe(TESTS.replace("回击", "还𠮷"));
    await button(page, "撤销").click();
    await stored(page, "场景.sgs").toBe(TESTS);
    await stored(page).toBe(SOURCE);
    await button(page, "重做").click();
    await stored(page, "场景.sgs").toContain("还𠮷");
  });

  await test.step("keywords change language", async () => {
    await button(page, "更多").click();
    await button(page, /^关键字改用英文/).click();
    await stored(page).toContain("damage(self, source, 1)");
    await stored(page, "场景.sgs").toContain("乙 invokes 还𠮷");
  });

  await test.step("files come and go, with their snapshots", async () => {
    await page.getByRole("link", { name: "场景.sgs" }).click();
    await button(page, "文件改名").click();
    await page.getByLabel("文件名").fill("武将");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText("已经有 武将.sgs");
    await page.getByLabel("文件名").fill("试招");
    await page.keyboard.press("Enter");
    await stored(page, "试招.snap").toBe(SNAPSHOTS.replaceAll("回击", "还𠮷"));
    await button(page, "删除文件").click();
    await button(page.getByRole("dialog"), "删除").click();
    await button(page, "新建文件").click();
    await page.getByLabel("文件名").fill("新的");
    await page.keyboard.press("Enter");
    await expect
      .poll(async () => Object.keys(await packFiles(page)).sort())
      .toEqual(["pack.toml", "新的.sgs", "武将.sgs"]);
  });

  await test.step("the manifest is checked too", async () => {
    await page.getByRole("link", { name: "pack.toml" }).click();
    await page.locator(".cm-content").press("Control+End");
    await page.keyboard.insertText("nowhere = {}");
    await expect(page.locator(".cm-lintRange-error")).toHaveText("nowhere");
  });
});

test("an input method is never interrupted, not even by another tab", async ({ page, context }) => {
  const source = SOURCE.replaceAll("\n", "\r\n");
  await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": source }, "#/code?file=武将.sgs&line=7");
  await checked(page);
  const other = await context.newPage();
  await other.goto("./#/code?file=武将.sgs&line=1");
  await checked(other);
  await page.bringToFront();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await checked(page);
  await expect(other.locator(".cm-line")).toHaveCount(11);
  await page.evaluate(() => {
    const seen = (what: string): void => document.body.setAttribute(`data-${what}`, "");
    addEventListener("compositionend", () => seen("ended"), true);
    new MutationObserver(
      () => document.querySelector(".cm-lintRange, .cm-tooltip-autocomplete") && seen("flickered"),
    ).observe(document.querySelector(".code-editor") as Element, { childList: true, subtree: true });
  });

  const commit = await compose(page, "m", "mo", "mo'p", "mo'pai");
  await other.keyboard.insertText("// 别处加的一行\n");
  await stored(page).toContain("别处加的一行");
  // Longer than any pause after which something is checked or drawn.
  await page.waitForTimeout(1000);
  await expect(page.locator("body[data-ended], body[data-flickered]")).toHaveCount(0);
  await expect(page.locator(".cm-content")).not.toContainText("别处加的一行");
  await stored(page).not.toContain("mo'pai");
  await commit("摸牌");
  await expect(page.locator(".cm-content")).toContainText("别处加的一行");

  for (const typed of ["（", "自己", "，", "1", "）", "、", "、", "注"]) await (await compose(page, typed))(typed);
  const typed = source.replace("1) }\r\n", "1) }\r\n        摸牌（自己，1）//注\r\n");
  await stored(page).toBe(`// 别处加的一行\r\n${typed}`);
  await checked(page);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await page.keyboard.press("Shift+Alt+F");
  await stored(page).toContain("摸牌(自己, 1) //");

  // Brackets and quotation marks are stepped over, and the second ” is meant to open.
  await page.keyboard.press("Control+End");
  await page.keyboard.type('f(g("a")) ');
  for (const typed of ["”", "甲", "【", "杀", "】", "”", "。"]) await (await compose(page, typed))(typed);
  await stored(page).toMatch(/\nf\(g\("a"\)\) “甲【杀】”。$/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });

  test("keys, holes and the form's code work by touch", async ({ page }) => {
    const hole =
      '技能 夜读 {\n    描述 "结束阶段，你可以令一名角色翻面。"\n    结束阶段开始时(自己) 可以 {\n        待写 "令一名角色翻面"\n    }\n}\n';
    await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": `${hole}\n${SOURCE}` }, "#/code");
    await button(page, "找写法").tap();
    await page.getByRole("dialog").getByRole("button", { name: "填入它的代码" }).first().tap();
    await stored(page).toMatch(/^技能 夜读 \{\n.*\n {4}结束阶段开始时\(自己\) 可以 \{\n {8}[^待]*翻面\(/);

    await word(page, "判定").tap();
    await expect(button(page, "查找引用")).toBeVisible();
    await expect(lit(page)).toHaveText(["你可以判定", "可以", "判定(自己)"]);
    await page.keyboard.press("Control+End");
    for (const key of ["(", "♠", "光标右移", "{"]) await button(page.getByRole("toolbar"), key).tap();
    await stored(page).toMatch(/\(♠\)\{\}$/);
    await expect(page.locator(".cm-content")).toBeFocused();
    await page.locator(".code-bar .count").tap();
    await expect(page.getByRole("region", { name: "扩展包的问题" })).toContainText("错误");
    await page.locator(".code-bar .count").tap();
    await undoUntil(page, () => button(page, "撤销").tap(), `${hole}\n${SOURCE}`);

    await page.getByRole("link", { name: "武将", exact: true }).tap();
    await button(page, "看代码").first().tap();
    const skill = page.locator(".skill-code");
    await button(skill, "若结果为黑色").tap();
    await expect(lit(skill).last()).toContainText("黑色");
    await word(page, "造成伤害").tap();
    await expect(skill.locator(".linked-text .lit")).toHaveText("你对伤害来源造成1点伤害");
    await page.keyboard.press("Control+End");
    for (let step = 0; step < ") }\n    }\n}".length; step++) await page.keyboard.press("ArrowLeft");
    for (const key of ["Backspace", "2"]) await page.keyboard.press(key);
    await stored(page).toContain(SOURCE.replace("来源, 1)", "来源, 2)"));
    await expect(skill.locator(".cm-lintRange").first()).toBeVisible();

    // The form's change comes in around the cursor, and Undo leaves it alone.
    await page.getByLabel("称号").fill("𠮷");
    await page.getByLabel("技能描述").fill("当你受到伤害后，你可以判定，若结果为黑色，你对伤害来源造成2点伤害。");
    await expect(skill.locator(".linked-text")).toContainText("造成2点伤害");
    await skill.locator(".cm-content").focus();
    await page.keyboard.type("0");
    await stored(page).toContain("来源, 20)");
    const undone = expect.stringMatching(/"𠮷".*造成2点伤害.*来源, 1\)/s);
    await undoUntil(page, () => page.keyboard.press("Control+z"), undone);
  });
});
