import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";
import { t } from "./language";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** Open for as long as it is drawn. */
export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const [dialog, heading] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing is what gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} onCancel={onClose} aria-labelledby={heading}>
      <header class="row">
        <h2 id={heading} class="grow">
          {title}
        </h2>
        <button type="button" class="quiet" onClick={onClose} aria-label={t("关闭", "Close")}>
          <Icon name="close" />
        </button>
      </header>
      {children}
    </dialog>
  );
}
