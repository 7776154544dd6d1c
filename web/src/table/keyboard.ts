// Answering by keyboard: the arrows move among the answers, Enter chooses and confirms, and Escape cancels.

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Answering } from "./answering";
import type { Question } from "./types";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function useKeyboard(
  table: RefObject<HTMLElement | null>,
  answering: Answering,
  question?: Question | null,
): void {
  const [isTyping, cancel] = [useRef(false), useRef(answering.cancel)];
  cancel.current = answering.cancel;
  const stops = (): HTMLElement[] => [...(table.current?.querySelectorAll<HTMLElement>("[data-choosable]") ?? [])];
  // Fields, dialogs and the rest of the page keep their keys, and their focus.
  const isOurs = (element: Element | null): boolean =>
    element === document.body ||
    Boolean(table.current?.contains(element) && !element?.closest("input, select, textarea, dialog, [role=log]"));

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      isTyping.current = true;
      if (!isOurs(document.activeElement) || event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === "Escape") cancel.current?.();
      const [step, all] = [STEPS[event.key], stops()];
      if (!step || all.length === 0) return;
      event.preventDefault();
      const at = all.indexOf(document.activeElement as HTMLElement);
      all.at(at < 0 ? 0 : (at + step) % all.length)?.focus();
    };
    const onPointer = (): void => {
      isTyping.current = false;
    };
    addEventListener("keydown", onKey);
    addEventListener("pointerdown", onPointer);
    return () => {
      removeEventListener("keydown", onKey);
      removeEventListener("pointerdown", onPointer);
    };
  }, []);

  useLayoutEffect(() => {
    const focused = document.activeElement;
    if (!question || !isTyping.current || !isOurs(focused) || focused?.closest(".table-tools")) return;
    const wanted = table.current?.querySelector<HTMLElement>(
      answering.selected ? ".confirm" : ".tray [data-choosable]",
    );
    (wanted ?? stops().find((stop) => stop.matches("[data-answer]:not(.prompt *)")) ?? stops()[0])?.focus();
  }, [JSON.stringify(question), answering.selected?.index, answering.unfolded]);
}
