import { startCompletion } from "@codemirror/autocomplete";
import { cursorCharLeft, cursorCharRight, indentLess, indentMore, toggleComment } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { t } from "../../ui/language";
import { type } from "./editor/typing";
import type { Sheet } from "./sheet";

const SIGNS = [...'{}()",.:=<>+-![]♠♥♣♦'];

/** The keys that a phone's keyboard hides on its second and third pages. */
export function KeyRow({ sheet }: { sheet: Sheet }): JSX.Element {
  const key = (label: string, run: (view: EditorView) => unknown, name?: string): JSX.Element => (
    <button
      type="button"
      key={label}
      tabIndex={-1}
      aria-label={name}
      // The editor keeps the focus, and so the keyboard stays up.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => {
        const { view } = sheet;
        if (!view) return;
        // Losing the focus makes an input method commit what it has.
        if (sheet.isComposing) view.contentDOM.blur();
        view.focus();
        run(view);
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="code-keys" role="toolbar" aria-label={t("符号键", "Symbol keys")}>
      {key(t("补全", "Suggest"), startCompletion)}
      <div class="signs">
        {SIGNS.map((sign) => key(sign, (view) => type(view, sign)))}
        {key(t("缩进", "Indent"), indentMore)}
        {key(t("退回", "Outdent"), indentLess)}
        {key(t("注释", "Comment"), toggleComment)}
      </div>
      {key("‹", cursorCharLeft, t("光标左移", "Cursor left"))}
      {key("›", cursorCharRight, t("光标右移", "Cursor right"))}
    </div>
  );
}
