// Brackets, indentation, and what a Chinese input method gives for the keys of punctuation.
//
// The language reads full-width marks as their ASCII forms, so they stay as they were typed, and pair up like those.

import { closeBrackets, insertBracket } from "@codemirror/autocomplete";
import { bracketMatching, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import configuration from "../../../../../editors/vscode/language-configuration.json";
import { afterTyping } from "../sheet";
import { isInProse } from "./marks";

const INDENT = 4;
const OPENERS = configuration.brackets.map(([opener = ""]) => opener);
const CLOSERS = configuration.brackets.map(([, closer = ""]) => closer);

/** What was meant, outside strings and comments. The keys `/` and `_` give the first two. */
const MEANT: Record<string, string> = { "、、": "//", "——": "_", "｛": "{", "｝": "}" };

export function typing(lineComment = configuration.comments.lineComment): Extension {
  const data = {
    commentTokens: { line: lineComment },
    closeBrackets: { brackets: [...OPENERS, '"', "“", "「"], before: `${CLOSERS.join("")}"”」,，;；。:：` },
    indentOnInput: /^\s*[})\]]$/,
  };
  return [
    EditorState.languageData.of(() => [data]),
    indentUnit.of(" ".repeat(INDENT)),
    indentService.of((context, at) => {
      let above = context.lineAt(at, -1);
      const isNewLine = context.simulatedBreak === at;
      if (!isNewLine && above.from === 0) return 0;
      if (!isNewLine) above = context.lineAt(above.from - 1, -1);
      while (!above.text.trim() && above.from > 0) above = context.lineAt(above.from - 1, -1);
      const opens = OPENERS.includes(above.text.trimEnd().at(-1) ?? "");
      const closes = CLOSERS.includes(context.textAfterPos(at).trimStart()[0] ?? "");
      return Math.max(0, context.lineIndent(above.from, -1) + INDENT * (Number(opens) - Number(closes)));
    }),
    indentOnInput(),
    closeBrackets(),
    bracketMatching({ brackets: configuration.brackets.flat().join("") }),
    afterTyping.of(mendPunctuation),
  ];
}

/** CodeMirror pairs no bracket that comes in a composition, as every full-width one does on Windows. */
function mendPunctuation(view: EditorView, typed: string): void {
  const { state } = view;
  const to = state.selection.main.head;
  const written = typed === "、" || typed === "—" ? state.sliceDoc(Math.max(0, to - 2), to) : typed;
  const from = to - written.length;
  const removal = state.update({ changes: { from, to }, userEvent: "input.mend" });
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  const isQuoted = before.split("“").length > before.split("”").length || before.split('"').length % 2 === 0;
  const isCode = !isQuoted && !isInProse(removal.state, from);
  // An input method gives “ and ” by turns, and does not know that the last pair was closed for it.
  const meant = isCode ? (MEANT[written] ?? (written === "”" ? "“" : written)) : written;
  const next = state.sliceDoc(to, to + 1);
  const closesNext = isCode && CLOSERS.includes(meant) && next === meant.normalize("NFKC");
  const pairing = insertBracket(removal.state, closesNext ? next : meant);
  if (pairing) view.dispatch([removal, pairing]);
  else if (meant !== written) {
    const selection = { anchor: from + meant.length };
    view.dispatch({ changes: { from, to, insert: meant }, selection, userEvent: "input.mend" });
  }
}

/** As if it were typed. */
export function type(view: EditorView, text: string): void {
  const pairing = insertBracket(view.state, text);
  if (pairing) view.dispatch(pairing);
  else view.dispatch(view.state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
}
