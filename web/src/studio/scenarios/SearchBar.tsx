import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../ui/language";
import { Trouble } from "../Fault";
import type { Search } from "./searching";

interface Props<T> {
  title: string;
  search: Search<T>;
  subjects: string[];
  /** Names the deed. */
  start: string;
  disabled?: boolean;
  /** With no subject, it is about them all. */
  onStart: (subject?: string) => void;
  /** What the search is for. */
  children: ComponentChildren;
}

export function SearchBar<T>({ title, search, subjects, start, disabled, onStart, children }: Props<T>): JSX.Element {
  const [chosen, setChosen] = useState("");
  const [state, subject] = [search.state.value, subjects.find((name) => name === chosen)];
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      <p>{children}</p>
      {state?.working === undefined ? (
        <div class="row">
          <select
            aria-label={t("范围", "Of")}
            value={subject ?? ""}
            onChange={(event) => setChosen(event.currentTarget.value)}
          >
            <option value="">{t("所有技能", "Every skill")}</option>
            {subjects.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <button
            type="button"
            class="primary"
            disabled={disabled || !subjects.length}
            onClick={() => onStart(subject)}
          >
            {start}
          </button>
          {subjects.length === 0 && <span class="faint">{t("先写一个技能。", "Write a skill first.")}</span>}
          {state && state.progress < 1 && !state.error && (
            <span class="faint">{t("已停止，下面是已经找到的。", "Stopped. This is what it had found.")}</span>
          )}
        </div>
      ) : (
        <div class="row">
          <span role="status">{state.working}</span>
          <progress class="grow" value={state.progress || undefined} aria-label={title} />
          <button type="button" onClick={() => search.stop()}>
            {t("停止", "Stop")}
          </button>
        </div>
      )}
      {state?.error !== undefined && <Trouble error={state.error} />}
    </section>
  );
}
