// The pages of the manual. Each is downloaded when it is first read or searched.

import { t } from "../../ui/language";

export interface Page {
  title: string;
  headings: { depth: number; anchor: string; text: string }[];
  /** The HTML is made from `docs` as the site is built. */
  blocks: ({ html: string } | { code: string; isSource: boolean })[];
}

const FILES = import.meta.glob<Page>("../../../../docs/**/*.md", { query: "?manual", import: "default" });

function loader(name: string, language: string): (() => Promise<Page>) | undefined {
  return FILES[`../../../../docs/${language === "zh" ? "zh/" : ""}${name}.md`];
}

export function isTranslated(name: string): boolean {
  return loader(name, "zh") !== undefined;
}

/** In English, if it has no other. */
export async function loadPage(name: string, language: string): Promise<Page> {
  const load = loader(name, language) ?? loader(name, "en");
  if (!load) throw new Error(t(`手册里没有“${name}”这一页。`, `The manual has no page “${name}”.`));
  return load().catch((cause: unknown) => {
    throw new Error(t("这一页没有下载下来，请检查网络后重试。", "The page did not download. Try again."), { cause });
  });
}

export interface Listed {
  name: string;
  title: string;
  about?: string;
}

/** The pages that an author needs. */
export function mainPages(): Listed[] {
  return [
    ["tutorial", t("教程", "Tutorial"), t("从一句描述到一名能上桌的武将", "From a sentence to a general at the table")],
    ["studio", t("武将工坊", "The studio"), t("每一页能做什么，作品存在哪里", "Its views, and where your work is")],
    [
      "language",
      t("语言指南", "The language"),
      t("从第一名武将写起：触发、主动技、转化、代价", "Triggers, actions, conversions and costs"),
    ],
    ["cookbook", t("配方", "Cookbook"), t("按描述的措辞，找一个现成的写法", "A recipe for each phrase of card text")],
    [
      "scenarios",
      t("测试", "Scenarios"),
      t("摆一个场面，走几步，核对结果", "Set a table, take steps, check what follows"),
    ],
    ["events", t("时机", "Events"), t("每个时机在何时，能看到什么、改什么", "Every timing, and what it can change")],
    ["builtins", t("内置函数", "Built-ins"), t("摸牌、判定、拼点……所有的效果和判断", "Every effect and test")],
    [
      "card-text",
      t("描述与代码", "Text against code"),
      t("核对了什么，没核对什么", "What is checked, and what is not"),
    ],
  ].map(([name = "", title = "", about]) => ({ name, title, about }));
}

export function otherPages(): Listed[] {
  return [
    ["install", t("安装", "Installing")],
    ["keywords", t("中英对照", "Chinese spellings")],
    ["wording", t("措辞规范", "Wording")],
    ["drafting", t("由描述起草", "Drafting")],
    ["modes", t("模式", "Modes")],
    ["hegemony", "国战"],
    ["packs", t("扩展包", "Packs")],
    ["pictures", t("牌面", "Pictures")],
    ["traces", t("结算记录", "Traces")],
    ["suggestions", t("自动补测试", "Suggested scenarios")],
    ["balance", t("强度", "Balance")],
    ["bots", t("机器人", "Bots")],
    ["fuzzing", t("找毛病", "Hunting for loops")],
    ["playing", t("对战与录像", "Playing")],
    ["hosting", t("和朋友联机", "Playing with friends")],
    ["limits", t("写不了的东西", "Limits")],
    ["commands", t("命令与编辑器", "Commands")],
  ].map(([name = "", title = ""]) => ({ name, title }));
}
