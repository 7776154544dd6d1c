import type { JSX } from "preact";

interface Props<T> {
  label: string;
  options: [value: T, label: string][];
  value: T;
  onChoose: (value: T) => void;
}

/** One of a few. */
export function Pills<T>({ label, options, value, onChoose }: Props<T>): JSX.Element {
  return (
    <fieldset class="pills">
      <legend>{label}</legend>
      {options.map(([option, text]) => (
        <button key={text} type="button" aria-pressed={option === value} onClick={() => onChoose(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}
