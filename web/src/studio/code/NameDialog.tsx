import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { Prose } from "../../ui/Prose";
import { describe } from "../report";

interface Props {
  title: string;
  label: string;
  initial: string;
  note: string;
  deed: string;
  /** Gives the reason if the name will not do. */
  onName: (name: string) => Promise<string | undefined>;
  onClose: () => void;
}

export function NameDialog({ title, label, initial, note, deed, onName, onClose }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [[isBusy, setBusy], [refusal, setRefusal]] = [useState(false), useState<string>()];
  useEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(0, initial.search(/\.[^.]*$|$/));
  }, [initial]);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const name = input.current?.value.trim() ?? "";
    setBusy(true);
    const why = await onName(name).catch(describe);
    setBusy(false);
    setRefusal(why);
    if (!why) onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack code-naming" onSubmit={submit}>
        <label class="field">
          <span>{label}</span>
          <input ref={input} defaultValue={initial} required autocomplete="off" autocapitalize="off" />
        </label>
        <p class={refusal ? "callout bad" : "faint"} role={refusal ? "alert" : undefined}>
          <Prose text={refusal ?? note} />
        </p>
        <footer class="row">
          <button type="button" onClick={onClose}>
            {t("取消", "Cancel")}
          </button>
          <button type="submit" class="primary" disabled={isBusy}>
            {deed}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
