import type { ComponentProps, JSX } from "preact";
import { useState } from "preact/hooks";
import type { FormSkillReview, FormVerdict } from "../../../generated/replies";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { Prose } from "../../ui/Prose";
import { Failure } from "../Failure";
import { Errors } from "./Errors";
import type { Mending } from "./Mending";

/** The tone of each, its heading, and what follows from it. */
const VERDICTS: Record<FormVerdict, () => [tone: string, heading: string, more?: string]> = {
  blank: () => ["", t("写下描述，代码会跟着生成", "Write its text, and the code follows")],
  textless: () => ["warn", t("有代码，还没有描述", "It has code, and no text yet")],
  agrees: () => ["good", t("可以用了，效果与描述一致", "It works, and agrees with the text")],
  unread: () => [
    "warn",
    t("有的话还没读懂", "Some of it was not understood"),
    t(
      "含有这些话的效果暂时不会发动。换个说法试试，或者照相近的写法改。",
      "An effect with these words in it never happens. Word it another way, in Chinese, or follow a skill with similar wording.",
    ),
  ],
  unchecked: () => [
    "",
    t("可以用了，但有一部分没能核对", "It runs, but some of it could not be checked"),
    t(
      "没有发现冲突。请试一试，看效果是不是你想要的。",
      "No conflict was found. Try it, to see that it does what you meant.",
    ),
  ],
  conflicts: () => ["bad", t("描述和代码对不上", "The text and the code conflict")],
  broken: () => ["bad", t("代码里有错误", "Its code has errors")],
};

interface Props {
  review: FormSkillReview;
  /** Given a new text. Absent while the review is of an older one. */
  onReword?: (text: string) => void;
}

export function Verdict({ review, onReword }: Props): JSX.Element {
  const [tone, heading, more] = VERDICTS[review.verdict]();
  const phrases =
    review.verdict === "conflicts"
      ? []
      : review.phrases.filter(({ words }, at, all) => all.findIndex((other) => other.words === words) === at);
  return (
    <div class={`verdict ${tone}`} data-verdict={review.verdict}>
      <p class="heading" role="status">
        <Icon name={tone === "good" ? "check" : tone ? "alert" : "info"} />
        {heading}
      </p>
      {more && <p class="faint">{more}</p>}
      {phrases.map((phrase) =>
        review.verdict === "unread" ? (
          <Unread key={phrase.words} review={review} phrase={phrase} onReword={onReword} />
        ) : (
          <p key={phrase.words}>
            <mark class="unchecked">{phrase.words}</mark>
          </p>
        ),
      )}
      {review.conflicts.map(({ phrase, message }) => (
        <p key={`${phrase.start} ${message}`}>
          <Prose text={message} />
        </p>
      ))}
      {review.worded && (
        <div class="with-button">
          <p class="grow">
            <span class="faint">{t("代码现在的效果是：", "What the code does: ")}</span>
            {review.worded}
          </p>
          <button type="button" disabled={!onReword} onClick={() => onReword?.(review.worded ?? "")}>
            {t("用作描述", "Use as the text")}
          </button>
        </div>
      )}
      {review.errors.length > 0 && <Errors errors={review.errors} />}
      {review.readings.map((reading) => (
        <p key={reading} class="reading">
          <span class="chip">{t("有两种读法", "Two readings")}</span> {reading}
        </p>
      ))}
    </div>
  );
}

function Unread(props: ComponentProps<typeof Mending>): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { value: loaded, error, retry } = useLoaded(() => import("./Mending"), [], { when: isOpen });
  return (
    <>
      <div class="with-button">
        <p class="grow">
          <mark class="unread">{props.phrase.words}</mark>
        </p>
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? t("收起", "Hide") : t("相近的写法", "Similar wording")}
        </button>
      </div>
      {isOpen && <Failure error={error} retry={retry} />}
      {isOpen && loaded && <loaded.Mending {...props} />}
    </>
  );
}
