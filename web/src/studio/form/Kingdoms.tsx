import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { fill, latest, type Target } from "./edits";

export function Kingdoms({
  target,
  known,
  stored,
}: {
  target: Target;
  known: string[];
  stored: string[];
}): JSX.Element {
  const [first, ...others] = latest(target, "kingdoms", stored);
  const [isNaming, setNaming] = useState(false);
  const all = [...new Set([...known, ...(first ? [first] : []), ...others])];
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
              aria-pressed={kingdom === first}
              onClick={() => choose(kingdom)}
            >
              {kingdom.split("::").at(-1)}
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
      {isNaming && <NewKingdom onName={choose} onClose={() => setNaming(false)} />}
    </div>
  );
}

function NewKingdom({ onName, onClose }: { onName: (name: string) => void; onClose: () => void }): JSX.Element {
  const [name, setName] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    onName(name.trim());
    onClose();
  };
  return (
    <Dialog title={t("自创势力", "A kingdom of your own")} onClose={onClose}>
      <form class="row" onSubmit={submit}>
        <input
          class="grow"
          autofocus
          aria-label={t("势力名", "Its name")}
          placeholder={t("一个字最好看，如“汉”", "One character looks best, as 汉")}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button type="submit" class="primary" disabled={!name.trim()}>
          {t("就用它", "Use it")}
        </button>
      </form>
    </Dialog>
  );
}
