// What floats over the text: under the mouse, and the call that is being typed.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, showTooltip, type Tooltip } from "@codemirror/view";
import { type ComponentChild, render } from "preact";
import type { CodeCall } from "../../../../generated/replies";
import { core } from "../../work";
import { Description, Signature } from "../Description";
import { ProblemCard } from "../ProblemCard";
import { problemsAt } from "../problems";
import type { Sheet } from "../sheet";
import { isSource } from "../sources";

export function mounted(content: ComponentChild): { dom: HTMLElement; destroy: () => void } {
  const dom = Object.assign(document.createElement("div"), { className: "code-note" });
  render(content, dom);
  return { dom, destroy: () => render(null, dom) };
}

/** A tap shows the same in the inspector. */
export function hovering(sheet: Sheet): Extension {
  // A mouse that was only left lying there asks for nothing.
  let isPointing = false;
  const watch = (event: Event): void => {
    isPointing = event instanceof PointerEvent && event.type === "pointermove" && event.pointerType === "mouse";
  };
  const source = async (_: unknown, pos: number, side: number): Promise<Tooltip | null> => {
    if (!isPointing || sheet.isComposing) return null;
    const cursor = { file: sheet.file, at: sheet.start + pos };
    const problems = problemsAt(cursor.file, cursor.at);
    const found = isSource(sheet.file) ? await sheet.ask(core, "describe_word", cursor) : null;
    const word = found && (side < 0 ? found.range.from : found.range.to) !== cursor.at ? found : null;
    const place = word?.range ?? problems[0]?.place;
    const range = place && sheet.inside(place);
    const content = [
      problems.map((problem) => <ProblemCard key={problem.message} problem={problem} sheet={sheet} isBrief />),
      word && <Description key="word" description={word.description} />,
    ];
    return range && isPointing ? { pos: range.from, end: range.to, create: () => mounted(content) } : null;
  };
  return [
    hoverTooltip(source, { hideOnChange: true, hoverTime: 450 }),
    EditorView.domEventObservers({ pointermove: watch, pointerdown: watch, keydown: watch }),
  ];
}

const setCall = StateEffect.define<CodeCall | null>();

export function drawCall(call: CodeCall | null): StateEffect<CodeCall | null> {
  return setCall.of(call);
}

export const signatureHelp = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, transaction) {
    const call = transaction.effects.find((effect) => effect.is(setCall))?.value;
    const pos = transaction.state.selection.main.head;
    if (call) return { pos, above: true, strictSide: true, create: () => mounted(<Signature call={call} />) };
    if (call === null || !tooltip || transaction.isUserEvent("select")) return null;
    return transaction.docChanged ? { ...tooltip, pos: transaction.changes.mapPos(tooltip.pos) } : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});
