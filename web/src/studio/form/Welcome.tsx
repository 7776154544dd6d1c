import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { FormSkill } from "../../../generated/replies";
import { t } from "../../ui/language";
import { useDoing } from "../../ui/loading";
import { report } from "../report";
import { href } from "../route";
import { addGeneral, paste } from "./actions";
import { introduction } from "./Introduction";
import { PasteBox } from "./Paste";

const EXAMPLES = [
  { name: "文士", facts: "蜀 3体力 男", skills: ["夜读：结束阶段，你可以摸两张牌。"] },
  { name: "酒娘", facts: "吴 3体力 女", skills: ["当垆：你可以将一张梅花手牌当【酒】使用。"] },
  {
    name: "老卒",
    facts: "魏 4体力 男",
    skills: ["积愤：锁定技，当你受到伤害后，你获得1枚“愤”标记。你的手牌上限+X（X为“愤”的数量）。"],
  },
];

/** For a pack that has no general yet. */
export function Welcome({ loose }: { loose: FormSkill[] }): JSX.Element {
  const { isBusy, run } = useDoing();
  useEffect(() => {
    introduction.value = "seen";
  }, []);
  const take = (text: string): Promise<void> => run(() => paste(text).catch(report));
  return (
    <div class="welcome stack">
      <header>
        <h1>{t("写一句描述，得一名武将", "One sentence makes a general")}</h1>
        <p class="faint">
          {t(
            "照卡牌上的说法写下技能，牌面和代码就有了，马上可以上桌对战。",
            "Write a skill as a card would, in Chinese. You get the card and the code, and can play at once.",
          )}
        </p>
      </header>
      <section class="panel stack">
        <h2>{t("写下技能，或贴上整名武将", "Write a skill, or paste a whole general")}</h2>
        <PasteBox deed={t("生成武将", "Make the general")} />
      </section>
      <p class="divider faint">{t("或者点一个例子试试", "Or try an example")}</p>
      <div class="examples">
        {EXAMPLES.map(({ name, facts, skills }) => (
          <button
            key={name}
            type="button"
            disabled={isBusy}
            onClick={() => take([`${name} ${facts}`, ...skills].join("\n"))}
          >
            <b>{name}</b>
            <span class="faint">{facts}</span>
            <span>{skills}</span>
          </button>
        ))}
      </div>
      <div class="row">
        <button type="button" onClick={addGeneral}>
          {t("从空白的表开始", "Start with a blank form")}
        </button>
        <a class="button" href={href("library")}>
          {t("照着现成的武将改", "Start from a shipped general")}
        </a>
      </div>
      {loose.length > 0 && (
        <p class="callout">
          {t(
            `这个扩展包里已有 ${loose.length} 个技能，还不属于任何武将。建好武将之后，就可以把它们加上去。`,
            `This pack has skills that are on no general: ${loose.length}. Make one, and you can give them to it.`,
          )}
        </p>
      )}
    </div>
  );
}
