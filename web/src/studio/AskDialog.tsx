import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { t } from "../ui/language";
import { useDoing } from "../ui/loading";
import { Prose } from "../ui/Prose";
import { describe } from "./report";

export interface Asking {
  title: string;
  label: string;
  initial?: string;
  note?: string;
  /** Names the deed. */
  yes: string;
  maxLength?: number;
  act: (answer: string) => unknown;
}

/** Asks for one line, and stays open if what is done with it fails. */
export function AskDialog(props: Asking & { onClose: () => void }): JSX.Element {
  const { title, label, initial = "", note, yes, maxLength, act, onClose } = props;
  const [input, { isBusy, error, run }] = [useRef<HTMLInputElement>(null), useDoing()];
  const submit = (event: Event): void => {
    event.preventDefault();
    const answer = input.current?.value.trim();
    if (answer) void run(() => Promise.resolve(act(answer)).then(onClose));
  };
  useLayoutEffect(() => {
    input.current?.focus();
    // A file keeps its ending.
    input.current?.setSelectionRange(0, initial.search(/\.[a-z]+$|$/i));
  }, []);
  const said = error === undefined ? note : describe(error);
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          <span>{label}</span>
          <input
            ref={input}
            defaultValue={initial}
            maxLength={maxLength}
            required
            autocomplete="off"
            autocapitalize="off"
          />
        </label>
        {said && (
          <p class={error ? "callout bad" : "faint"} role={error ? "alert" : undefined}>
            <Prose text={said} />
          </p>
        )}
        <footer class="row">
          <span class="grow" />
          <button type="button" onClick={onClose}>
            {t("取消", "Cancel")}
          </button>
          <button type="submit" class="primary" disabled={isBusy}>
            {yes}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
