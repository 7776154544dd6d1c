// What is drawn over the text. Each layer moves with the text until it is drawn afresh.

import { type EditorState, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, MatchDecorator, ViewPlugin, WidgetType } from "@codemirror/view";
import type { CodeColour, CodeHole, CodeRange, TextLink } from "../../../../generated/replies";
import { t } from "../../../ui/language";
import { colourClass } from "../colours";
import type { Sheet } from "../sheet";

interface Layer {
  field: StateField<DecorationSet>;
  draw: (marks: Range<Decoration>[]) => StateEffect<DecorationSet>;
}

function layer(): Layer {
  const redraw = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) => effects.find((effect) => effect.is(redraw))?.value ?? marks.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
  return { field, draw: (marks) => redraw.of(Decoration.set(marks, true)) };
}

const [colours, mentions, lit, holes] = [layer(), layer(), layer(), layer()];

/** From the innermost. */
export const marks = [colours.field, mentions.field, lit.field, holes.field];

function marked(sheet: Sheet, range: CodeRange, name: string): Range<Decoration>[] {
  const here = sheet.inside(range);
  return here && here.from < here.to ? [Decoration.mark({ class: name }).range(here.from, here.to)] : [];
}

export function drawColours(sheet: Sheet, all: CodeColour[]): StateEffect<DecorationSet> {
  return colours.draw(all.flatMap((colour) => marked(sheet, colour, colourClass(colour))));
}

export function drawMentions(sheet: Sheet, all: CodeRange[]): StateEffect<DecorationSet> {
  return mentions.draw(all.length > 1 ? all.flatMap((range) => marked(sheet, range, "cm-mention")) : []);
}

export function drawLit(sheet: Sheet, links: TextLink[]): StateEffect<DecorationSet> {
  const ranges = new Map(links.flatMap(({ clause, code }) => [clause, ...code]).map((range) => [range.from, range]));
  return lit.draw([...ranges.values()].flatMap((range) => marked(sheet, range, "lit")));
}

export function drawHoles(sheet: Sheet, all: CodeHole[]): StateEffect<DecorationSet> {
  const button = (hole: CodeHole): Range<Decoration>[] => {
    const [here, widget] = [sheet.inside(hole), new HoleButton(sheet, hole, t("找写法", "Recipes"))];
    return here ? [Decoration.widget({ widget, side: 1 }).range(here.to)] : [];
  };
  return holes.draw(all.flatMap(button));
}

class HoleButton extends WidgetType {
  constructor(
    readonly sheet: Sheet,
    readonly hole: CodeHole,
    readonly label: string,
  ) {
    super();
  }

  eq({ hole, label }: HoleButton): boolean {
    return hole.from === this.hole.from && hole.phrase === this.hole.phrase && label === this.label;
  }

  toDOM(): HTMLElement {
    const onclick = (): void => {
      this.sheet.task.value = { kind: "hole", hole: this.hole };
    };
    return Object.assign(document.createElement("button"), {
      type: "button",
      className: "cm-hole",
      textContent: this.label,
      onclick,
    });
  }
}

/** Whether the place is inside a string or a comment, as last coloured. */
export function isInProse(state: EditorState, at: number): boolean {
  let isInside = false;
  state.field(colours.field).between(at, at, (from, to, { spec }) => {
    isInside ||= from < at && (spec.class === "tok-comment" || (spec.class === "tok-string" && at < to));
  });
  return isInside;
}

const toml = new MatchDecorator({
  regexp: /("(?:[^"\\]|\\.)*")|(#.*)|^\s*\[.*?\]/g,
  decoration: ([, string, comment]) =>
    Decoration.mark({ class: string ? "tok-string" : comment ? "tok-comment" : "tok-keyword" }),
});

export const manifestColours = ViewPlugin.define(
  (view) => ({
    marks: toml.createDeco(view),
    update(update) {
      this.marks = update.view.composing ? this.marks.map(update.changes) : toml.createDeco(update.view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
