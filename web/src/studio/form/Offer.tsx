import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FormOffer, FormSkillReview } from "../../../generated/replies";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { Source } from "../code/Source";
import { redraft } from "./actions";

interface Props {
  skill: string;
  review: FormSkillReview;
  offer: FormOffer;
  isCurrent: boolean;
}

/** The draft of a text whose code no longer follows it. */
export function Offer({ skill, review, offer, isCurrent }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const accept = (): void => {
    setOpen(false);
    void redraft(skill);
  };
  return (
    <>
      <p class="faint aside">
        {review.is_edited
          ? t(
              "这段代码是手写或改过的，不会跟着描述变。",
              "This code was written or edited by hand, so it does not follow the text.",
            )
          : t("还没有按这段描述写出代码。", "No code has been drafted from this text.")}
        <button
          type="button"
          class={review.verdict === "conflicts" ? "primary" : undefined}
          disabled={!isCurrent}
          onClick={() => setOpen(true)}
        >
          {t("按描述重写代码…", "Draft the code again…")}
        </button>
      </p>
      {isOpen && (
        <Dialog title={t(`按描述重写“${skill}”？`, `Draft ${skill} again?`)} onClose={() => setOpen(false)}>
          <div class="before-after">
            <figure>
              <figcaption>{t("现在的代码", "The code now")}</figcaption>
              <Source text={offer.before} />
            </figure>
            <figure>
              <figcaption>{t("重写之后", "The new draft")}</figcaption>
              <Source text={offer.after} />
            </figure>
          </div>
          {offer.unread.length > 0 && (
            <p class="callout warn">
              {t("新的代码不完整，这些话没有读懂：", "The draft is not whole. It did not understand: ")}
              {offer.unread.join("；")}
            </p>
          )}
          <p class="faint">
            {t("现在的代码会留在历史版本里，随时可以找回。", "The code as it is now is kept as a version.")}
          </p>
          <footer class="row">
            <button type="button" onClick={() => setOpen(false)}>
              {t("保留现在的", "Keep mine")}
            </button>
            <button type="button" class="primary" onClick={accept}>
              {t("换成新的", "Use the draft")}
            </button>
          </footer>
        </Dialog>
      )}
    </>
  );
}
