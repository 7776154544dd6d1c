import type { JSX } from "preact";
import { t } from "../../ui/language";
import { Waiting } from "../../ui/Waiting";
import { Unplayable } from "../Fault";
import { useOffers } from "../play/offers";
import { href, route } from "../route";
import { BalancePanel } from "./BalancePanel";
import { FuzzPanel } from "./FuzzPanel";
import "../../table/setting/setting.css";
import "./studies.css";

export default function StudiesView(): JSX.Element {
  const { offers, error, isFresh } = useOffers();
  const isHunting = route.value.params.get("job") === "fuzz";
  return (
    <div class="page stack table-setting studies">
      <nav class="sub-tabs" aria-label={t("平衡", "Balance")}>
        <a href={href("studies")} aria-current={!isHunting || undefined}>
          {t("测强度", "Strength")}
        </a>
        <a href={href("studies", { job: "fuzz" })} aria-current={isHunting || undefined}>
          {t("找毛病", "Faults")}
        </a>
      </nav>
      {error !== undefined && <Unplayable error={error} />}
      {!offers && error === undefined && <Waiting>{t("正在摆桌……", "Setting the table…")}</Waiting>}
      {offers && (isHunting ? <FuzzPanel /> : <BalancePanel offers={offers} isFresh={isFresh} />)}
    </div>
  );
}
