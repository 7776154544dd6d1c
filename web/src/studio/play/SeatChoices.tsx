import type { JSX } from "preact";
import { GeneralChoices } from "../../table/setting/GeneralChoices";
import { Pills } from "../../table/setting/Pills";
import { t } from "../../ui/language";
import { CardPreview } from "../cards/CardPreview";
import { choices, choose } from "./choices";
import type { Offers } from "./types";

export function SeatChoices({ offers }: { offers: Offers }): JSX.Element {
  const chosen = choices.value;
  const main = offers.generals.find((general) => general.id === offers.general);
  return (
    <section class="panel stack">
      <h2>{t("我的座位", "My seat")}</h2>
      <GeneralChoices label={t("武将", "General")} offers={offers} chosen={chosen} choose={choose} />
      {main?.own && (
        <div class="seated-card">
          <CardPreview general={main.name} />
        </div>
      )}
      {offers.roles.length > 1 && (
        <Pills<string | undefined>
          label={t("身份", "Role")}
          options={[[undefined, t("随机", "By lot")], ...offers.roles.map((role): [string, string] => [role, role])]}
          value={offers.roles.find((role) => role === chosen.role)}
          onChoose={(role) => choose({ role })}
        />
      )}
      <Pills
        label={t("电脑的水平", "The bots")}
        options={[
          ["random", t("乱打", "Random")],
          ["heuristic", t("普通", "Usual")],
          ["search", t("深思", "Searching")],
        ]}
        value={chosen.bot}
        onChoose={(bot) => choose({ bot })}
      />
    </section>
  );
}
