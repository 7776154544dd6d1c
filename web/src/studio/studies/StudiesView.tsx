import type { JSX } from "preact";
import { t } from "../../ui/language";
import { Unplayable, useOffers } from "../play/offers";
import { go, route } from "../route";
import { BalancePanel } from "./BalancePanel";
import { FuzzPanel } from "./FuzzPanel";
import "../../table/setting/setting.css";
import "./studies.css";

export default function StudiesView(): JSX.Element {
  const { offers, error, isFresh } = useOffers();
  const isHunting = route.value.params.get("job") === "fuzz";
  return (
    <div class="page stack table-setting studies">
      <header class="row">
        <h1 class="grow">{t("平衡", "Balance")}</h1>
        <button type="button" aria-pressed={!isHunting} onClick={() => go("studies")}>
          {t("测强度", "Strength")}
        </button>
        <button type="button" aria-pressed={isHunting} onClick={() => go("studies", { job: "fuzz" })}>
          {t("找毛病", "Faults")}
        </button>
      </header>
      {error !== undefined && <Unplayable error={error} />}
      {!offers && error === undefined && <p class="faint">{t("正在摆桌……", "Setting the table…")}</p>}
      {offers && (isHunting ? <FuzzPanel /> : <BalancePanel offers={offers} isFresh={isFresh} />)}
    </div>
  );
}
