// The small controls that a table is set with.

import type { JSX } from "preact";
import type { NamedProp } from "../../../generated/replies";
import { t } from "../../ui/language";

interface CounterProps {
  label: string;
  value: number;
  least: number;
  most?: number;
  onChange: (value: number) => void;
}

export function Counter({ label, value, least, most = Infinity, onChange }: CounterProps): JSX.Element {
  return (
    <div class="counter">
      <span class="faint">{label}</span>
      <button
        type="button"
        disabled={value <= least}
        aria-label={t(`${label}减一`, `${label}: less`)}
        onClick={() => onChange(value - 1)}
      >
        −
      </button>
      <output aria-label={label}>{value}</output>
      <button
        type="button"
        disabled={value >= most}
        aria-label={t(`${label}加一`, `${label}: more`)}
        onClick={() => onChange(value + 1)}
      >
        +
      </button>
    </div>
  );
}

interface ChoiceProps {
  label: string;
  options: NamedProp[];
  /** What null is called, if it can be chosen. */
  unset?: string;
  value: string | null;
  onChange: (key: string | null) => void;
}

export function Choice({ label, options, unset, value, onChange }: ChoiceProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value ?? ""} onChange={(event) => onChange(event.currentTarget.value || null)}>
        {unset !== undefined && <option value="">{unset}</option>}
        {options.map(({ key, name }) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Toggle(props: { label: string; on: boolean; onChange: (on: boolean) => void }): JSX.Element {
  return (
    <button type="button" aria-pressed={props.on} onClick={() => props.onChange(!props.on)}>
      {props.label}
    </button>
  );
}

/** Something that was added, and that a tap takes away. */
export function Removable({ name, onRemove }: { name: string; onRemove: () => void }): JSX.Element {
  return (
    <button type="button" class="removable" aria-label={t(`去掉${name}`, `Remove ${name}`)} onClick={onRemove}>
      {name} ×
    </button>
  );
}
