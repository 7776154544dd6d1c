// The card: beside the form where there is room, and otherwise one tap away.

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { ArtEditor } from "../cards/ArtEditor";

const narrow = matchMedia("(width <= 900px)");
export const isNarrow = signal(narrow.matches);

narrow.addEventListener("change", () => {
  isNarrow.value = narrow.matches;
});

export function CardBeside({ general }: { general: string }): JSX.Element {
  return (
    <aside class="form-card" aria-label={t("卡牌", "The card")}>
      <ArtEditor general={general} />
    </aside>
  );
}

interface Props {
  general: string;
  class: string;
  label: string;
  children: ComponentChildren;
}

export function CardButton({ general, label, children, ...rest }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={rest.class} aria-label={label} onClick={() => setOpen(true)}>
        {children}
      </button>
      {isOpen && (
        <Dialog title={t("卡牌与插画", "The card and its art")} onClose={() => setOpen(false)}>
          <div class="form-card-whole">
            <ArtEditor general={general} />
          </div>
        </Dialog>
      )}
    </>
  );
}
