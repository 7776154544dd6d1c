// A line that wraps goes on under its own start, so that blocks keep their shape on a narrow screen.

import { Decoration, type DecorationSet, type EditorView, ViewPlugin } from "@codemirror/view";

const DEEPEST = 16;

function indents({ state: { doc }, viewport }: EditorView): DecorationSet {
  const lines = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    const depth = Math.min(DEEPEST, text.search(/[^ ]|$/));
    if (depth > 0) lines.push(Decoration.line({ attributes: { style: `--depth: ${depth}` } }).range(from));
  }
  return Decoration.set(lines);
}

export const hangingIndent = ViewPlugin.define(
  (view) => ({
    lines: indents(view),
    update(update) {
      if (update.docChanged || update.viewportChanged) this.lines = indents(update.view);
    },
  }),
  { decorations: (plugin) => plugin.lines },
);
