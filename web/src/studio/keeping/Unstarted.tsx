import type { JSX } from "preact";
import { t } from "../../ui/language";
import { describe } from "../report";

/** When there is no pack to show, as on a first visit whose download failed. */
export function Unstarted({ error }: { error: unknown }): JSX.Element {
  return (
    <div class="splash">
      <img src="icon.svg" alt="" width="72" height="72" />
      <h1>{t("武将工坊", "sgs studio")}</h1>
      <p class="callout bad" role="alert">
        {describe(error)}
      </p>
      <button type="button" class="primary" onClick={() => location.reload()}>
        {t("重试", "Try again")}
      </button>
    </div>
  );
}
