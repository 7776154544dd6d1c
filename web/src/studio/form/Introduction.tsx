import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { preference } from "../../ui/preferences";
import { PasteDialog } from "./Paste";

export const introduction = preference<"due" | "seen">("introduction", "due");

/** For a newcomer whose pack has a general already, and who so never sees the welcome. */
export function Introduction(): JSX.Element | null {
  const [isWriting, setWriting] = useState(false);
  const dismiss = (): void => {
    introduction.value = "seen";
  };
  if (introduction.value === "seen") return null;
  return (
    <div class="callout introduction">
      <p>
        <b>{t("写一句描述，得一名武将。", "One sentence makes a general. ")}</b>
        {t(
          "改改下面的技能描述，牌面和代码都会跟着变。",
          "Change a skill's text below, and the card and the code follow.",
        )}
      </p>
      <button type="button" class="primary" onClick={() => setWriting(true)}>
        {t("写我自己的武将", "Write your own")}
      </button>
      <button type="button" class="quiet" onClick={dismiss} aria-label={t("知道了", "Dismiss")}>
        <Icon name="close" />
      </button>
      {isWriting && <PasteDialog onClose={() => setWriting(false)} onDone={dismiss} />}
    </div>
  );
}
