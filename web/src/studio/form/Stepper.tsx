import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";

interface Props {
  label: string;
  value: number;
  range: [low: number, high: number];
  onChange: (value: number) => void;
}

/** A number that is typed counts once the author leaves the field, since 1 on the way to 12 would cap another. */
export function Stepper({ label, value, range: [low, high], onChange }: Props): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const id = useId();
  const set = (number: number): void => {
    setTyped(undefined);
    const within = Math.min(high, Math.max(low, number));
    if (Number.isInteger(within) && within !== value) onChange(within);
  };
  // A Chinese input method may give full-width digits.
  const now = (): number => (typed === undefined ? value : Number.parseInt(typed.normalize("NFKC"), 10));
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowUp: 1, ArrowDown: -1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    set(now() + step);
  };
  return (
    <div class="field">
      <span>
        <label for={id}>{label}</label>
      </span>
      <div class="joined">
        <button
          type="button"
          tabIndex={-1}
          disabled={value <= low}
          aria-label={t(`${label}减一`, `${label}: less`)}
          onClick={() => set(value - 1)}
        >
          <Icon name="minus" />
        </button>
        <input
          id={id}
          inputMode="numeric"
          autocomplete="off"
          value={typed ?? value}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onBlur={() => set(now())}
          onKeyDown={onKeyDown}
        />
        <button
          type="button"
          tabIndex={-1}
          disabled={value >= high}
          aria-label={t(`${label}加一`, `${label}: more`)}
          onClick={() => set(value + 1)}
        >
          <Icon name="plus" />
        </button>
      </div>
    </div>
  );
}
