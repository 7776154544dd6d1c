import { readdirSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { button, expect, openStudio, packFiles, test } from "./studio";

const MANIFEST = 'name = "mine"\nlanguage = "zh"\n\n[dependencies]\nstandard = {}\n';

function skill(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

function expectFile(page: Page, path = "武将.sgs") {
  return expect.poll(async () => (await packFiles(page))[path]);
}

async function expectVerdict(skill: Locator, verdict: string): Promise<void> {
  await expect(skill.and(skill.page().locator("[aria-busy=false]")).locator(`[data-verdict=${verdict}]`)).toBeVisible();
}

test("a sentence becomes a general, whose code follows its text", async ({ page }) => {
  await openStudio(page, { "pack.toml": MANIFEST });
  await page.getByLabel("技能描述，或整名武将").fill("结束阶段,你可以摸2张牌");
  await button(page, "生成武将").click();
  await page.getByLabel("武将名").pressSequentially("关羽");
  await page.getByLabel("称号").fill('美"髯\\{公}');
  await button(page, "蜀").click();
  await button(page, "初始体力减一").click();
  await button(page, "女").click();
  await page.getByLabel("技能名").fill("武圣");
  const first = skill(page, "武圣");
  await expect(first.getByLabel("技能名")).toBeFocused();
  await button(first, "改正").first().click();
  await expect(first.getByLabel("技能描述")).toHaveValue("结束阶段，你可以摸2张牌");
  await button(first, "全部改正").click();
  await expectFile(page).toBe(`武将 关羽 { 称号 "美\\"髯\\\\{公}"  势力 蜀  体力 3/4  女性  技能 武圣 }

技能 武圣 {
    描述 "结束阶段，你可以摸两张牌。"
    结束阶段开始时(自己) 可以 { 摸牌(自己, 2) }
}
`);

  await first.getByLabel("技能描述").fill("结束阶段，你可以摸一张牌，\n然后令天下太平。");
  await expectVerdict(first, "unread");
  await expect(first.locator(".marked-text mark.unread")).toHaveText("然后令天下太平");
  await expect(first.getByLabel("技能描述")).toHaveValue(/\n/);

  // What an input method has not finished is neither stored nor disturbed.
  const text = "当你受到伤害后，你获得1枚“怒”标记。";
  const input = await page.context().newCDPSession(page);
  await first.getByLabel("技能描述").fill(text);
  await input.send("Input.imeSetComposition", { text: "ni ke", selectionStart: 5, selectionEnd: 5 });
  await expectFile(page).toContain(`描述 "${text}"`);
  await expect(first.getByLabel("技能描述")).toHaveValue(`${text}ni ke`);
  await input.send("Input.insertText", { text: "你可以将一张黑色手牌当【酒】使用。" });
  await expectFile(page, "pack.toml").toBe(`${MANIFEST}maneuver = {}\n`);

  await button(page, "写一个新技能").click();
  await expect(skill(page, "新技能").getByLabel("技能名")).toBeFocused();
  await page.keyboard.insertText("武圣");
  await expect(skill(page, "新技能").getByRole("alert")).toContainText("已经有技能叫“武圣”");
  await skill(page, "新技能").getByLabel("技能名").fill("积威");
  await skill(page, "积威").getByLabel("技能描述").fill("锁定技，你的手牌上限+X（X为“怒”的数量）。");
  await expectVerdict(skill(page, "积威"), "agrees");
  await expect.poll(async () => `${(await packFiles(page))["武将.sgs"]}`.match(/^标记 怒$/gm)).toHaveLength(1);

  // Neither leaving the view nor a reload waits for the pause in typing.
  await first.getByLabel("技能描述").fill("准备阶段，你可以摸一张牌。");
  await page.reload();
  await skill(page, "积威").getByLabel("技能描述").fill("锁定技，你的手牌上限+1。");
  await page.evaluate(() => location.assign("#/packs"));
  await expectFile(page).toMatch(/准备阶段开始时.*手牌上限\(自己\) \+= 1/s);
  await expectFile(page).not.toContain("怒");

  await page.goBack();
  await button(page, "选用现成技能").click();
  await page.getByLabel("搜索").fill("武圣 标准版");
  await page.getByRole("dialog").getByRole("listitem").getByRole("button").first().click();
  await expectFile(page).toContain("技能 武圣, 积威, standard::武圣");
  await button(page, "粘贴武将").click();
  await page.getByLabel("技能描述，或整名武将").fill("文士 吴 3体力 男\n夜读：结束阶段，你可以摸两张牌。");
  await button(page, "填入").click();
  await expectVerdict(skill(page, "夜读"), "agrees");
  await button(page, "删除武将").click();
  await button(page.getByRole("dialog"), "删除").click();
  await expect(page.getByLabel("武将名")).toHaveValue("关羽");
  await expectFile(page).not.toMatch(/文士|夜读/);
});

test("code that was written by hand is kept, and so is all around it", async ({ page }) => {
  const source = `// Mine.
general 书生 { kingdom 蜀  hp 3  male  skills 夜读 }
general 看客 { kingdom 群  hp 3  male  skills 英姿 }

skill 夜读 {
    text "结束阶段，你可以摸两张牌。"
    // By lamplight.
    may at end_phase(self) { draw(self, 2) }
}

test "夜读 draws two" {
    seat 甲: 书生
    start at end_phase
    甲 invokes 夜读
    expect 甲.hand.count == 2
}
`.replaceAll("\n", "\r\n");
  const broken = "skill 残篇 { may at ( }\r\n";
  await openStudio(page, { "pack.toml": MANIFEST, "a.sgs": source + broken });
  await expect(page.getByRole("alert").first()).toContainText("a.sgs 第 17 行");

  await page.getByLabel("技能名").fill("英姿");
  const renamed = source.replace("skills 英姿", "skills standard::英姿").replaceAll("夜读", "英姿") + broken;
  await expectFile(page, "a.sgs").toBe(renamed);

  // The worker dies under the next edit, in place of answering it.
  await expectVerdict(skill(page, "英姿"), "agrees");
  for (const worker of page.workers().filter((worker) => worker.url().includes("/worker-"))) {
    await worker.evaluate(() => void Object.assign(self, { postMessage: () => reportError(new Error("gone")) }));
  }
  await page.getByLabel("技能描述").fill("结束阶段，你可以摸三张牌。");
  await expectVerdict(skill(page, "英姿"), "conflicts");
  await expectFile(page, "a.sgs").toBe(renamed.replace("两张", "三张"));

  await button(page, "用作描述").click();
  await expectFile(page, "a.sgs").toBe(renamed);
  await page.getByLabel("技能描述").fill("结束阶段，你可以摸三张牌。");
  await expectVerdict(skill(page, "英姿"), "conflicts");

  await button(page, "按描述重写代码…").click();
  await expect(page.getByRole("dialog").getByRole("figure")).toContainText(["draw(self, 2)", "draw(self, 3)"]);
  await button(page, "换成新的").click();
  await expectVerdict(skill(page, "英姿"), "agrees");
  await page.getByLabel("技能描述").fill("结束阶段，你可以摸四张牌。");
  const redrafted = renamed
    .replace("两张", "四张")
    .replace("self, 2", "self, 4")
    .replace("    // By lamplight.\r\n", "");
  await expectFile(page, "a.sgs").toBe(redrafted);
});

test("what was still being typed at a reload does not take the place of another editor's change", async ({ page }) => {
  const source = '武将 路人 { 称号 "别处"  画师 "原来"  势力 魏  体力 4  男性 }\n';
  await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": source });
  await expect(button(page, "魏")).not.toHaveAttribute("style", (await button(page, "蜀").getAttribute("style")) ?? "");
  await page.goto("icon.svg");
  await page.evaluate(() => {
    const about = { pack: sessionStorage.getItem("sgs.pack"), general: "路人", over: '"原来"' };
    const typed = ["title", "artist"].map((field) => ({ ...about, edit: { do: field, value: "这里" } }));
    sessionStorage.setItem("sgs.form.1", JSON.stringify(typed));
  });
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("在别处被改过了");
  await expect(page.locator("[data-saving]")).toHaveText("未保存");
  await button(page, "用我写的").click();
  await expectFile(page).toBe(source.replace(/别处|原来/g, "这里"));
});

test("a phrase that was not understood is mended with the words or the code of a similar skill", async ({ page }) => {
  await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": "武将 路人 { 势力 群  体力 4  男性 }\n" });
  await button(page, "粘贴武将").click();
  await page
    .getByRole("dialog")
    .getByRole("textbox")
    .fill(`江渡 吴 3体力 女
夜渡：当你受到伤害后，你可以摸一张牌，然后偷偷拿走伤害来源的一张牌。
提灯：结束阶段，你可以摸一张牌，然后美美地回复1点体力。`);
  await button(page, "填入").click();
  const [first, second] = [skill(page, "夜渡"), skill(page, "提灯")];

  await button(first, "相近的写法").click();
  const similar = first.locator("details", { hasText: "反馈" }).first();
  await similar.evaluate((details) => details.setAttribute("open", ""));
  await button(similar, "改成“你可以获得伤害来源的一张牌”").click();
  await expectVerdict(first, "agrees");

  await button(second, "相近的写法").click();
  await button(second, "填入它的代码").first().click();
  await expectFile(page).not.toContain("待写");
  await expectFile(page).toContain("回复");

  await page.reload();
  await expect(page.getByLabel("武将名")).toHaveValue("江渡");

  // A view's styles stay once it has been shown.
  await expectVerdict(first, "agrees");
  const boxes = (): Promise<string[]> =>
    page.locator(".particulars *").evaluateAll((all) => all.map((one) => `${one.clientWidth} ${one.clientHeight}`));
  const alone = await boxes();
  for (const name of readdirSync("dist/assets").filter((name) => /^(?!host).*\.css$/.test(name))) {
    await page.addStyleTag({ url: `assets/${name}` });
  }
  expect(await boxes()).toEqual(alone);
});
