import type { JSX } from "preact";
import { t } from "../../ui/language";
import { go } from "../route";
import { findReferences, goToDefinition, startRename } from "./commands";
import { Description, Signature } from "./Description";
import type { Insight } from "./insight";
import { touches } from "./links";
import { Fixes, ProblemCard } from "./ProblemCard";
import { problemsAt } from "./problems";
import { isShipped } from "./sources";

/** All that is known of the place of the cursor, and all that can be done there. It is how a finger hovers. */
export function Inspector({ insight }: { insight: Insight }): JSX.Element {
  const { sheet } = insight;
  const at = sheet.cursor.value;
  const [problems, textFixes, call] = [problemsAt(sheet.file, at), insight.textFixes.value, insight.call.value];
  const word = insight.word.value && touches(insight.word.value.range, at) ? insight.word.value : null;
  const hole = insight.holes.value.find((hole) => touches(hole, at));
  const ofText = problems.find((problem) => problem.is_of_text);
  const scenario = insight.outline.value.find(({ category, whole }) => category === "test" && touches(whole, at));
  const canRun = scenario && !isShipped(sheet.file);
  const isEmpty = !canRun && !word && !call && problems.length === 0 && !insight.failure.value;
  const action = (label: string, key: string, run: () => unknown): JSX.Element => (
    <button type="button" title={key} onClick={run}>
      {label}
    </button>
  );
  return (
    <section class={`code-here ${isEmpty ? "empty" : ""}`} aria-label={t("光标处", "At the cursor")}>
      <h2>{t("光标处", "At the cursor")}</h2>
      {insight.failure.value && (
        <p class="callout bad" role="alert">
          {t("没能检查这份代码：", "This code could not be checked: ")}
          {insight.failure.value}
        </p>
      )}
      {hole && (
        <div class="code-actions">
          <button type="button" class="primary" onClick={() => (sheet.task.value = { kind: "hole", hole })}>
            {t("找措辞相近的写法", "Find recipes with similar wording")}
          </button>
        </div>
      )}
      {problems.map((problem) => (
        <ProblemCard
          key={problem.message}
          problem={problem}
          sheet={sheet}
          moreFixes={problem === ofText ? textFixes : []}
        />
      ))}
      {word && (
        <div class="code-word">
          <Description description={word.description} />
          <div class="code-actions">
            {word.definition && action(t("转到定义", "Definition"), "F12", () => goToDefinition(sheet))}
            {word.mentions.length > 0 && action(t("查找引用", "References"), "Shift+F12", () => findReferences(sheet))}
            {word.renamable && action(t("改名", "Rename"), "F2", () => startRename(sheet))}
            {!ofText && <Fixes fixes={textFixes} sheet={sheet} />}
          </div>
        </div>
      )}
      {call && <Signature call={call} />}
      {canRun && (
        <div class="code-actions">
          <button type="button" onClick={() => go("scenarios", { file: sheet.file, test: scenario.name })}>
            {t("逐步查看这个测试", "Step through this scenario")}
          </button>
        </div>
      )}
      {isEmpty && (
        <p class="faint">
          {t(
            "把光标放在一个词上，这里会说明它的意思。放在描述里的一句话上，对应的代码会一起亮起。",
            "Put the cursor on a word to see what it means. Put it on a clause of a text, and its code lights up too.",
          )}
        </p>
      )}
    </section>
  );
}
