import type { JSX } from "preact";
import { t } from "../ui/language";
import type { Answering } from "./answering";
import { joined } from "./reading";
import { readable } from "./tips";
import type { Question } from "./types";

/** The question, with the buttons that confirm, cancel and pass. */
export function Prompt({ question, answering }: { question: Question; answering: Answering }): JSX.Element {
  // One button ends a pick: Confirm while something is selected, so that Done cannot leave it out.
  const buttons = answering.at("bar").filter((offer) => offer.kind !== "done" || !answering.selected);
  const needsConfirming = buttons.length < question.answers.length && !buttons.some((offer) => offer.kind === "done");
  const picked = answering.picked.map((answer) => answer.text).join(t("、", ", "));
  const context = joined([question.situation, picked && t(`已选 ${picked}`, `Chosen: ${picked}`)]);
  return (
    <>
      <p class="asked" role="status">
        {context && <small>{context}</small>}
        <b>{question.prompt}</b>
      </p>
      <div class="prompt-buttons">
        {needsConfirming && (
          <button type="button" class="primary confirm" disabled={!answering.confirm} onClick={answering.confirm}>
            {t("确定", "Confirm")}
          </button>
        )}
        {buttons.map((offer) => (
          <button
            key={offer.index}
            type="button"
            class={offer.kind === "pass" || offer.kind === "recast" ? undefined : "primary"}
            {...readable(() => [], answering.giving(offer))}
          >
            {offer.text}
          </button>
        ))}
        {answering.cancel && (
          <button type="button" class="cancel" onClick={answering.cancel}>
            {t("取消", "Cancel")}
          </button>
        )}
      </div>
    </>
  );
}
