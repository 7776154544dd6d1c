import type { JSX } from "preact";
import type { FormSkillReview } from "../../../generated/replies";
import { t } from "../../ui/language";
import { Prose } from "../../ui/Prose";

/** As in （W23）, which means nothing to an author. */
const RULE_NUMBER = /\s*[（(][A-Z]\d+[）)]$/;

interface Props {
  review: FormSkillReview;
  /** Given the whole new text. Absent while the review is of an older one. */
  onRepair?: (text: string) => void;
}

/** Where the wording departs from that of the game's cards. */
export function Slips({ review: { text, slips, repaired }, onRepair }: Props): JSX.Element | null {
  if (slips.length === 0) return null;
  return (
    <div class="slips">
      <div class="row">
        <b class="grow">
          {t(`措辞可以更规范（${slips.length} 处）`, `The wording could be closer to the game's (${slips.length})`)}
        </b>
        {repaired && slips.length > 1 && (
          <button type="button" disabled={!onRepair} onClick={() => onRepair?.(repaired)}>
            {t("全部改正", "Repair all")}
          </button>
        )}
      </div>
      <ul>
        {slips.map(({ phrase, message, help, repaired }) => (
          <li key={`${phrase.start} ${message}`}>
            <p class="grow">
              <span class="quotation">
                {phrase.words.length < 3 && [...text.slice(0, phrase.start)].slice(-3).join("")}
                <mark class="slip">{phrase.words}</mark>
              </span>
              <Prose text={help} />
              <small>
                <Prose text={message.replace(RULE_NUMBER, "")} />
              </small>
            </p>
            {repaired && (
              <button type="button" disabled={!onRepair} onClick={() => onRepair?.(repaired)}>
                {t("改正", "Repair")}
              </button>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
