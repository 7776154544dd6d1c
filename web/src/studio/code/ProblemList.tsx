import type { JSX } from "preact";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { Prose } from "../../ui/Prose";
import { reveal } from "./commands";
import { packFailure, problems, toneOf } from "./problems";
import type { Sheet } from "./sheet";

const MOST_LISTED = 200;

/** Those of the whole pack, errors first. */
export function ProblemList({ sheet, onLeave }: { sheet?: Sheet; onLeave: () => void }): JSX.Element {
  const all = problems.value.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  const [failure, unlisted] = [packFailure.value, all.length - MOST_LISTED];
  return (
    <section class="code-problems" aria-label={t("扩展包的问题", "The pack's problems")}>
      <h2>
        {t("扩展包的问题", "The pack's problems")}
        {all.length > 0 && <span class={`chip ${toneOf(all)}`}>{all.length}</span>}
      </h2>
      {failure && (
        <p class="callout bad" role="alert">
          {failure}
        </p>
      )}
      {all.length === 0 && failure === undefined && <p class="faint">{t("正在检查……", "Checking…")}</p>}
      {all.length === 0 && failure === null && (
        <p class="all-clear">
          <Icon name="check" />
          {t("没有发现问题。", "None was found.")}
        </p>
      )}
      <ul class="code-list">
        {all.slice(0, MOST_LISTED).map((problem, index) => (
          <li key={index}>
            <button
              type="button"
              class={`entry tall problem ${toneOf([problem])}`}
              onClick={() => {
                onLeave();
                reveal(problem.place, sheet);
              }}
            >
              <span>
                <Prose text={problem.message} />
              </span>
              <span class="faint">
                {problem.severity === "error" ? t("错误", "Error") : t("提醒", "Warning")} · {problem.place.file}:
                {problem.place.line}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {unlisted > 0 && <p class="faint">{t(`还有 ${unlisted} 个没有列出。`, `${unlisted} more are not listed.`)}</p>}
    </section>
  );
}
