import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { describe } from "../report";

export interface Asking {
  title: string;
  label: string;
  initial: string;
  yes: string;
  maxLength?: number;
  act: (answer: string) => Promise<unknown>;
}

/** Asks for one line, and stays open if what is done with it fails. */
export function AskDialog({ asking, onClose }: { asking: Asking; onClose: () => void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [state, setState] = useState<{ isBusy?: boolean; failure?: string }>({});
  const submit = (event: Event): void => {
    event.preventDefault();
    const answer = input.current?.value.trim();
    if (!answer || state.isBusy) return;
    setState({ isBusy: true });
    asking.act(answer).then(onClose, (error) => setState({ failure: describe(error) }));
  };
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  return (
    <Dialog title={asking.title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          <span>{asking.label}</span>
          <input ref={input} defaultValue={asking.initial} maxLength={asking.maxLength} required autocomplete="off" />
        </label>
        {state.failure && (
          <p class="callout bad" role="alert">
            {state.failure}
          </p>
        )}
        <div class="row ask-buttons">
          <button type="button" onClick={onClose}>
            {t("取消", "Cancel")}
          </button>
          <button type="submit" class="primary" disabled={state.isBusy}>
            {asking.yes}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
