import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CodeFix, CodeProblem } from "../../../generated/replies";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { Prose } from "../../ui/Prose";
import { Failure } from "../Failure";
import { core } from "../work";
import { focusUnlessTouch, reveal } from "./commands";
import { toneOf } from "./problems";
import { Source } from "./Source";
import type { Sheet } from "./sheet";
import { applyEdits } from "./sources";

interface Props {
  problem: CodeProblem;
  sheet: Sheet;
  /** In a tooltip, which would close under a dialog. */
  isBrief?: boolean;
  moreFixes?: CodeFix[];
}

export function ProblemCard({ problem, sheet, isBrief, moreFixes = [] }: Props): JSX.Element {
  const [isExplained, setExplained] = useState(false);
  return (
    <div class={`code-problem ${toneOf([problem])}`}>
      <p class="message">
        <Prose text={problem.message} />
      </p>
      <p class="faint">
        <Prose text={problem.help} />
      </p>
      <div class="code-actions">
        <Fixes fixes={[...problem.fixes, ...moreFixes]} sheet={sheet} />
        {problem.related.map(({ place, label }) => (
          <button type="button" key={place.from} class="link" onClick={() => reveal(place, sheet)}>
            <Prose text={label} />
          </button>
        ))}
        {!isBrief && (
          <button type="button" class="link" onClick={() => setExplained(true)}>
            {t("为什么？", "Why?")}
          </button>
        )}
      </div>
      {isExplained && <Explanation code={problem.code} onClose={() => setExplained(false)} />}
    </div>
  );
}

export function Fixes({ fixes, sheet }: { fixes: CodeFix[]; sheet: Sheet }): JSX.Element {
  const apply = (fix: CodeFix): void => {
    applyEdits([fix.edit]);
    focusUnlessTouch(sheet.view);
  };
  return (
    <>
      {fixes.map((fix) => (
        <button type="button" key={fix.title} class={fix.is_preferred ? "primary" : ""} onClick={() => apply(fix)}>
          <span>
            <Prose text={fix.title} />
          </span>
        </button>
      ))}
    </>
  );
}

function Explanation({ code, onClose }: { code: string; onClose: () => void }): JSX.Element {
  const { value: reply, error } = useLoaded(() => core.call("explain_problem", { code }), [code]);
  const example = (tone: string, title: string, texts: string[]): JSX.Element | false =>
    texts.length > 0 && (
      <div class="field">
        <span class={`chip ${tone}`}>{title}</span>
        {texts.map((text) => (
          <Source key={text} text={text} />
        ))}
      </div>
    );
  return (
    <Dialog title={t("这条提示的意思", "What this means")} onClose={onClose}>
      <div class="stack code-explanation">
        <Failure error={error} />
        {reply && (
          <>
            <p>
              <Prose text={reply.explanation} />
            </p>
            {example("bad", t("这样写有问题", "Wrong"), reply.wrong)}
            {example("good", t("改成这样", "Right"), reply.right)}
          </>
        )}
        <code class="faint">{code}</code>
      </div>
    </Dialog>
  );
}
