// Texts that appear beside a thing: on hover, on keyboard focus, on a long press, or on a tap that has no other use.

import { type JSX, render } from "preact";
import type { Entry } from "./reading";
import type { Choosable } from "./types";
import "./tips.css";

const [HOVER_MS, PRESS_MS] = [350, 500];
const MARGIN = 8;

let bubble: HTMLElement | undefined;
let waiting: ReturnType<typeof setTimeout> | undefined;
let anchored: Element | undefined;
/** Whether the finger that is down has shown a tip, so that lifting it is no tap. */
let wasHeld = false;

export function Entries({ entries }: { entries: Entry[] }): JSX.Element {
  return (
    <span class="entries">
      {entries.map((entry, index) => (
        <span key={index} class="entry">
          <b>{entry.name}</b>
          {entry.remark && <small>{entry.remark}</small>}
          {entry.text}
        </span>
      ))}
    </span>
  );
}

/** The props of a button that can be read, and perhaps chosen. `onTap` replaces the tip where it cannot be. */
export function readable(entries: () => Entry[], choice?: Choosable, onTap?: () => void) {
  const show = (event: Event): void => showTip(event.currentTarget as Element, entries());
  return {
    "data-answer": choice?.answer,
    "data-choosable": choice ? "" : undefined,
    "data-hinted": choice?.hinted ? "" : undefined,
    "aria-pressed": choice?.selected,
    onClick: (event: MouseEvent): void => {
      if (wasHeld && event.detail > 0) return;
      hideTip();
      (choice?.onChoose ?? onTap ?? show)(event);
    },
    onPointerEnter: (event: PointerEvent): void => {
      const anchor = event.currentTarget as Element;
      clearTimeout(waiting);
      if (event.pointerType === "mouse") waiting = setTimeout(() => showTip(anchor, entries()), HOVER_MS);
    },
    onPointerLeave: (event: PointerEvent): void => {
      if (event.pointerType === "mouse") hideTip();
      else clearTimeout(waiting);
    },
    onPointerDown: (event: PointerEvent): void => {
      const anchor = event.currentTarget as Element;
      wasHeld = false;
      if (event.pointerType === "mouse") return;
      waiting = setTimeout(() => {
        wasHeld = true;
        showTip(anchor, entries());
      }, PRESS_MS);
    },
    onFocus: (event: FocusEvent): void => {
      if ((event.currentTarget as Element).matches(":focus-visible")) show(event);
    },
    onBlur: hideTip,
    onContextMenu: (event: MouseEvent): void => {
      event.preventDefault();
      show(event);
    },
  };
}

/** For when the table has changed, since an element that is removed is not told that the pointer has left it. */
export function dropStaleTip(): void {
  if (anchored && !anchored.isConnected) hideTip();
}

function showTip(anchor: Element, entries: Entry[]): void {
  hideTip();
  if (!anchor.isConnected || entries.length === 0) return;
  bubble ??= makeBubble();
  anchored = anchor;
  render(<Entries entries={entries} />, bubble);
  bubble.showPopover();
  const [at, { offsetWidth: width, offsetHeight: height }] = [anchor.getBoundingClientRect(), bubble];
  const within = (start: number, length: number, room: number): string =>
    `${Math.max(MARGIN, Math.min(start, room - length - MARGIN))}px`;
  const top = at.top > height + 2 * MARGIN ? at.top - height - MARGIN : at.bottom + MARGIN;
  bubble.style.left = within(at.left + (at.width - width) / 2, width, innerWidth);
  bubble.style.top = within(top, height, innerHeight);
}

function hideTip(): void {
  clearTimeout(waiting);
  if (anchored) bubble?.hidePopover();
  anchored = undefined;
}

function makeBubble(): HTMLElement {
  const made = Object.assign(document.createElement("div"), { className: "tip", popover: "manual", role: "tooltip" });
  addEventListener("pointerdown", hideTip, { capture: true });
  addEventListener("hashchange", hideTip);
  addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
  return document.body.appendChild(made);
}
