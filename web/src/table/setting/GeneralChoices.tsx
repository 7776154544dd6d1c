import type { JSX } from "preact";
import { t } from "../../ui/language";
import type { Offers, TableChoice } from "./choice";

interface Props {
  label: string;
  offers: Offers;
  chosen: TableChoice;
  choose: (changes: Partial<TableChoice>) => void;
}

/** The general that one seat is sure to get, and its deputy in a mode that has them. */
export function GeneralChoices({ label, offers, chosen, choose }: Props): JSX.Element {
  const deputies = offers.generals.filter(({ id }) => offers.deputies.includes(id));
  return (
    <>
      <GeneralSelect
        label={label}
        offers={offers}
        generals={offers.generals}
        value={offers.general}
        onChoose={(general) => choose({ general })}
      />
      <GeneralSelect
        label={t("副将", "Deputy")}
        offers={offers}
        generals={deputies}
        value={deputies.find(({ id }) => id === chosen.deputy)?.id}
        onChoose={(deputy) => choose({ deputy })}
      />
    </>
  );
}

interface SelectProps {
  label: string;
  offers: Offers;
  generals: Offers["generals"];
  value?: string | null;
  onChoose: (id: string) => void;
}

function GeneralSelect({ label, offers, generals, value, onChoose }: SelectProps): JSX.Element | null {
  if (generals.length === 0) return null;
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value ?? ""} onChange={(event) => onChoose(event.currentTarget.value)}>
        <option value="">{t("开局时再选", "Choose in the game")}</option>
        {[...new Set(generals.map((general) => general.pack))].map((pack) => (
          <optgroup key={pack} label={offers.packs.find(({ name }) => name === pack)?.title ?? pack}>
            {generals
              .filter((general) => general.pack === pack)
              .map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
}
