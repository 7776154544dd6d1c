import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Form } from "../../../generated/replies";
import { nameIn, tint } from "../../table/reading";
import { t } from "../../ui/language";
import { AskDialog } from "../AskDialog";
import { fill, latest, type Target } from "./edits";

export function Kingdoms({ target, form, stored }: { target: Target; form: Form; stored: string[] }): JSX.Element {
  const [first, ...others] = latest(target, "kingdoms", stored);
  const [isNaming, setNaming] = useState(false);
  const all = [...new Set([...form.kingdoms, ...(first ? [first] : []), ...others])];
  const set = (...value: string[]): void =>
    fill(target, { do: "kingdoms", value: [...new Set(value.filter(Boolean))] });
  // Choosing the second kingdom as the first changes their places.
  const choose = (kingdom: string): void =>
    set(kingdom, ...others.map((other) => (other === kingdom ? (first ?? "") : other)));
  return (
    <div class="kingdoms">
      <fieldset class="field">
        <legend>{t("势力", "Kingdom")}</legend>
        <div class="row">
          {all.map((kingdom) => (
            <button
              key={kingdom}
              type="button"
              class="seal"
              style={tint(form, nameIn(kingdom))}
              aria-pressed={kingdom === first}
              onClick={() => choose(kingdom)}
            >
              {nameIn(kingdom)}
            </button>
          ))}
          <button type="button" class="quiet" onClick={() => setNaming(true)}>
            {t("自创", "Your own")}
          </button>
        </div>
      </fieldset>
      <label class="field">
        <span>{t("第二势力", "Second kingdom")}</span>
        <select
          value={others[0] ?? ""}
          onChange={(event) => set(first ?? "", event.currentTarget.value, ...others.slice(1))}
        >
          <option value="">{t("无", "None")}</option>
          {all.map((kingdom) => kingdom !== first && <option key={kingdom}>{kingdom}</option>)}
        </select>
      </label>
      {isNaming && (
        <AskDialog
          title={t("自创势力", "A kingdom of your own")}
          label={t("势力名", "Its name")}
          note={t("一个字最好看，如“汉”", "One character looks best, as 汉")}
          yes={t("就用它", "Use it")}
          act={choose}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}
