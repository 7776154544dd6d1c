// The extensions of an editor.

import { closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { linter, lintGutter, nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, type StateEffect } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  type KeyBinding,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { lang, t } from "../../../ui/language";
import { findReferences, format, goToDefinition, startRename } from "../commands";
import type { Insight } from "../insight";
import type { Sheet } from "../sheet";
import { isShipped, isSource, plainPath } from "../sources";
import { completion } from "./completion";
import { manifestColours, marks } from "./marks";
import { PHRASES } from "./phrases";
import { hovering, signatureHelp } from "./tooltips";
import { typing } from "./typing";
import { undoingPackChanges } from "./undoing";
import { hangingIndent } from "./wrapping";

const wording = new Compartment();

/** For the reader's language. */
export function reword(sheet: Sheet): StateEffect<unknown> {
  const label = t(`${plainPath(sheet.file)} 的代码`, `Code of ${plainPath(sheet.file)}`);
  const phrases = EditorState.phrases.of(lang.value === "zh" ? PHRASES : {});
  return wording.reconfigure([phrases, EditorView.contentAttributes.of({ "aria-label": label })]);
}

/** `isWhole` is false for one definition, which stands among the fields of a form. */
export function setup(sheet: Sheet, insight: () => Insight, isWhole: boolean): Extension {
  // Snapshots are changed by accepting a scenario's trace.
  const isReadOnly = isShipped(sheet.file) || /\.snap$/i.test(sheet.file);
  // The hover of ours shows problems, with their fixes. CodeMirror takes null for no tooltip, though its type does not.
  const noTooltip = (): never => null as never;
  return [
    wording.of([]),
    EditorState.readOnly.of(isReadOnly),
    isReadOnly ? EditorView.contentAttributes.of({ inputmode: "none" }) : [],
    history(),
    undoingPackChanges,
    EditorView.lineWrapping,
    hangingIndent,
    highlightSpecialChars(),
    search({ top: true }),
    marks,
    linter(null, { tooltipFilter: noTooltip }),
    tooltips({ tooltipSpace: spaceAboveKeyboard }),
    hovering(sheet),
    isWhole ? [lintGutter(), lineNumbers(), highlightActiveLineGutter()] : [],
    isSource(sheet.file) ? [ofSource(sheet, insight), isReadOnly ? [] : completion(sheet, isWhole)] : [],
    isSource(sheet.file) ? typing() : /\.toml$/i.test(sheet.file) ? [typing("#"), manifestColours] : [],
    keymap.of([
      { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      ...(isWhole && !isReadOnly ? [indentWithTab] : []),
    ]),
  ];
}

function spaceAboveKeyboard(view: EditorView): { top: number; bottom: number; left: number; right: number } {
  const { offsetTop = 0, height = innerHeight } = visualViewport ?? {};
  const keys = view.dom.closest(".code-view")?.querySelector(".code-keys")?.getBoundingClientRect();
  const bottom = Math.min(offsetTop + height, keys?.height ? keys.top : Number.POSITIVE_INFINITY);
  return { top: offsetTop + 4, bottom: bottom - 4, left: 4, right: document.documentElement.clientWidth - 4 };
}

function ofSource(sheet: Sheet, insight: () => Insight): Extension {
  const bind = (key: string, command: (sheet: Sheet) => unknown): KeyBinding => ({
    key,
    run: () => {
      command(sheet);
      return true;
    },
  });
  const toFixes = (): void =>
    sheet.view?.dom.closest(".code-view, .skill-code")?.querySelector<HTMLElement>(".code-here button")?.focus();
  return [
    signatureHelp,
    keymap.of([
      bind("F12", goToDefinition),
      bind("Shift-F12", findReferences),
      bind("F2", startRename),
      bind("Alt-Enter", toFixes),
      ...(isShipped(sheet.file) ? [] : [bind("Shift-Alt-f", format)]),
    ]),
    EditorView.domEventHandlers({
      pointermove(event, view) {
        const isOverText = event.pointerType === "mouse" && !(event.target as Element).matches(".cm-line, .cm-content");
        const at = isOverText && event.buttons === 0 ? view.posAtCoords(event) : null;
        insight().hovered.value = at === null ? undefined : sheet.start + at;
      },
      pointerleave() {
        insight().hovered.value = undefined;
      },
      mousedown(event, view) {
        const at = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        if (at !== null) void goToDefinition(sheet, sheet.start + at);
        return at !== null;
      },
    }),
  ];
}
