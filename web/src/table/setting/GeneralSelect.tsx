import type { JSX } from "preact";
import { t } from "../../ui/language";
import type { Offers } from "./choice";

interface SelectProps {
  label: string;
  offers: Offers;
  generals: Offers["generals"];
  value?: string | null;
  onChoose: (id: string) => void;
}

export function GeneralSelect({ label, offers, generals, value, onChoose }: SelectProps): JSX.Element {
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
