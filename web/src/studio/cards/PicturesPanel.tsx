import type { JSX } from "preact";
import { t } from "../../ui/language";

/** A whole `.panel` with its heading: every card as a PNG, and the print sheets. */
export function PicturesPanel(): JSX.Element {
  return (
    <section class="panel stack">
      <h2>{t("卡图与打印", "Cards and printing")}</h2>
    </section>
  );
}
