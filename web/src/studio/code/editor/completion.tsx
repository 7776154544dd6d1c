// What can be typed at the cursor. The core does the matching, since it knows pinyin and both spellings of each word.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  selectedCompletion,
  snippetCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import configuration from "../../../../../editors/vscode/language-configuration.json";
import english from "../../../../../editors/vscode/snippets/en.json";
import chinese from "../../../../../editors/vscode/snippets/zh.json";
import type { CodeCompletion } from "../../../../generated/replies";
import { lang, t } from "../../../ui/language";
import { core } from "../../work";
import { categoryName } from "../colours";
import { Description } from "../Description";
import { afterTyping, type Sheet } from "../sheet";
import { mounted } from "./tooltips";

const ASKS_FOR_MORE = new RegExp(`(${configuration.wordPattern.pattern}|[.。])$`, "u");

export function completion(sheet: Sheet, offersDefinitions: boolean): Extension {
  const source = async (context: CompletionContext): Promise<CompletionResult | null> => {
    const line = context.state.doc.lineAt(context.pos);
    const before = context.state.sliceDoc(line.from, context.pos);
    if (!context.explicit && !ASKS_FOR_MORE.test(before)) return null;
    // Makes CodeMirror ask again if the text changes before the reply.
    context.addEventListener("abort", () => {}, { onDocChange: true });
    const found = await sheet.ask(core, "complete_word", { file: sheet.file, at: sheet.start + context.pos });
    const typed = found && sheet.inside(found.typed);
    if (!found || !typed) return null;
    const startsDefinition = offersDefinitions && typed.from === line.from && before === line.text;
    const options = [...found.items.map(option), ...(startsDefinition ? snippets(before) : [])];
    return { from: typed.from, options, filter: false };
  };
  return [
    Prec.highest(
      keymap.of([
        { key: "Enter", run: passOverWholeWord },
        { key: "Tab", run: acceptCompletion },
        // Windows switches input methods with Ctrl-Space.
        { key: "Alt-/", run: startCompletion },
      ]),
    ),
    autocompletion({ override: [source], icons: false, optionClass: ({ type }) => `kind-${type}` }),
    afterTyping.of((view, typed, wasComposed) => {
      // As typing would have, had it not been inside a composition.
      if (wasComposed && ASKS_FOR_MORE.test(typed)) startCompletion(view);
    }),
  ];
}

/** An input method gives whole words, after which Enter means a new line. */
function passOverWholeWord(view: EditorView): boolean {
  const [label, { head }] = [selectedCompletion(view.state)?.label, view.state.selection.main];
  if (label && view.state.sliceDoc(Math.max(0, head - label.length), head) === label) closeCompletion(view);
  return false;
}

function option({ text, category, description }: CodeCompletion): Completion {
  return {
    label: text.trimEnd(),
    apply: text,
    type: category,
    detail: categoryName(category),
    info: () => mounted(<Description description={description} />),
  };
}

/** Whole definitions, which are those of the VS Code extension. */
function snippets(typed: string): Completion[] {
  const all = Object.entries(typed ? { ...chinese, ...english } : lang.peek() === "zh" ? chinese : english);
  return all
    .filter(([, { prefix }]) => [prefix].flat().some((word) => word.startsWith(typed)))
    .map(([label, { body }]) =>
      snippetCompletion(asTemplate([body].flat().join("\n")), {
        label,
        type: "snippet",
        detail: t("模板", "template"),
      }),
    );
}

/** CodeMirror has no list of choices, and wants the text of a field at each of its places. */
function asTemplate(body: string): string {
  const plain = body.replace(/\$\{(\d)\|([^,|]*)[^}]*\}/g, (_, field, first) => `\${${field}:${first}}`);
  return plain.replace(/\$\{(\d)\}/g, (bare, field) => plain.match(`\\$\\{${field}:[^}]*\\}`)?.[0] ?? bare);
}
