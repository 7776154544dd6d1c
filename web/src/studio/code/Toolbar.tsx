import { redo, undo } from "@codemirror/commands";
import { closeSearchPanel, openSearchPanel } from "@codemirror/search";
import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { Icon, type IconName } from "../../ui/Icon";
import { t } from "../../ui/language";
import { convertKeywords, format } from "./commands";
import { listedFiles } from "./files";
import { packFailure, problems, toneOf } from "./problems";
import type { Sheet } from "./sheet";
import { isShipped, isSource, plainPath } from "./sources";

/** What covers the editor on a narrow screen. */
export type Drawer = "files" | "problems" | undefined;

interface Props {
  file?: string;
  sheet?: Sheet;
  drawer: Drawer;
  onDrawer: (drawer: Drawer) => void;
}

export function Toolbar({ file = "", sheet, drawer, onDrawer }: Props): JSX.Element {
  const [isMenuOpen, setMenuOpen] = useState(false);
  const isEditable = sheet !== undefined && !sheet.state.readOnly;
  const toggle = (which: Drawer): void => onDrawer(drawer === which ? undefined : which);
  const tool = (icon: IconName, label: string, run: (view: EditorView) => unknown, look = ""): JSX.Element => (
    <button
      type="button"
      class={`quiet ${look}`}
      title={label}
      aria-label={label}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => sheet?.view && run(sheet.view)}
    >
      <Icon name={icon} />
    </button>
  );
  const count = problems.value.length;
  return (
    <header class="code-bar">
      <button type="button" class="narrow file" aria-expanded={drawer === "files"} onClick={() => toggle("files")}>
        <Icon name="folder" />
        <span class="name">{plainPath(file) || t("文件", "Files")}</span>
      </button>
      <h1 class="wide name">{plainPath(file)}</h1>
      {sheet && !isEditable && (
        <span class="chip">{isShipped(file) ? t("自带，只读", "Shipped, read-only") : t("只读", "Read-only")}</span>
      )}
      <span class="grow" />
      {isShipped(file) && (
        <button type="button" onClick={() => history.back()}>
          {t("返回", "Back")}
        </button>
      )}
      {isEditable && [tool("undo", t("撤销", "Undo"), undo), tool("undo", t("重做", "Redo"), redo, "mirrored")]}
      {sheet &&
        tool("search", t("查找与替换", "Find and replace"), (view) => closeSearchPanel(view) || openSearchPanel(view))}
      {isEditable && isSource(file) && (
        <button type="button" class="quiet wide" title="Shift+Alt+F" onClick={() => format(sheet)}>
          {t("整理格式", "Format")}
        </button>
      )}
      {isEditable && tool("more", t("更多", "More"), () => setMenuOpen(true))}
      <button
        type="button"
        class={`narrow count ${packFailure.value ? "bad" : toneOf(problems.value)}`}
        aria-expanded={drawer === "problems"}
        aria-label={t(`${count} 个问题`, `Problems: ${count}`)}
        onClick={() => toggle("problems")}
      >
        {packFailure.value ? "!" : count || (packFailure.value === null ? <Icon name="check" /> : "…")}
      </button>
      {isMenuOpen && sheet && <Menu sheet={sheet} onClose={() => setMenuOpen(false)} />}
    </header>
  );
}

const KEYS = [
  ["Alt+/", "补全（可用拼音，如 mp 是摸牌）", "Complete, by pinyin too"],
  ["F8", "下一个问题", "Next problem"],
  ["Alt+Enter", "转到光标处的修正", "To the fixes at the cursor"],
  ["F12", "转到定义（或按住 Ctrl 点击）", "Definition, as does Ctrl and a click"],
  ["Shift+F12", "查找引用", "References"],
  ["F2", "改名", "Rename"],
  ["Ctrl+/", "注释", "Comment"],
  ["Esc, Tab", "让焦点离开编辑器", "Leave the editor"],
] as const;

function Menu({ sheet, onClose }: { sheet: Sheet; onClose: () => void }): JSX.Element {
  const item = (label: string, note: string, run: () => unknown): JSX.Element => (
    <li>
      <button
        type="button"
        class="entry tall"
        onClick={() => {
          onClose();
          run();
        }}
      >
        <span>{label}</span>
        <span class="faint">{note}</span>
      </button>
    </li>
  );
  const whole = t("整个扩展包，意思不变", "In the whole pack. It means the same.");
  return (
    <Dialog title={t("代码工具", "Code tools")} onClose={onClose}>
      <ul class="code-list code-menu">
        {isSource(sheet.file) &&
          item(
            t("整理格式", "Format"),
            t("统一这个文件的缩进、空格和标点", "This file's indents, spaces and punctuation"),
            () => format(sheet),
          )}
        {listedFiles().some(isSource) && [
          item(t("关键字改用中文", "Keywords in Chinese"), whole, () => convertKeywords(true)),
          item(t("关键字改用英文", "Keywords in English"), whole, () => convertKeywords(false)),
        ]}
      </ul>
      <p class="faint">
        {t(
          "标点用全角、半角都行，不必切换输入法。词与词之间要有空格。",
          "Full-width punctuation means the same as ASCII. Words are separated by spaces.",
        )}
      </p>
      <dl class="code-shortcuts">
        {KEYS.map(([key, zh, en]) => [
          <dt key={key}>
            <kbd>{key}</kbd>
          </dt>,
          <dd key={zh}>{t(zh, en)}</dd>,
        ])}
      </dl>
    </Dialog>
  );
}
