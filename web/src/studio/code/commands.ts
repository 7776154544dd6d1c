// What the author can ask for, by a key or by a button.

import { EditorView } from "@codemirror/view";
import type { CodeHole, CodeRange, CodeWord } from "../../../generated/replies";
import { t } from "../../ui/language";
import { notify } from "../../ui/notices";
import { keepVersion } from "../keeping/versions";
import { report } from "../report";
import { go } from "../route";
import { change, core, files, general } from "../work";
import type { Sheet } from "./sheet";
import { applyEdits, rewrite } from "./sources";

/** A phone would raise its keyboard over what the author wants to see. */
export function focusUnlessTouch(view: EditorView | undefined): void {
  if (!matchMedia("(pointer: coarse)").matches) view?.focus();
}

/** In this sheet if it is there, and else in the code view. */
export function reveal(place: CodeRange & { file: string }, sheet?: Sheet): void {
  const range = sheet?.file === place.file ? sheet.inside(place) : undefined;
  if (range && sheet?.view) select(sheet.view, range);
  else go("code", { file: place.file, from: String(place.from), to: String(place.to) });
}

export function select(view: EditorView, { from, to }: CodeRange): void {
  const within = (at: number): number => Math.max(0, Math.min(at || 0, view.state.doc.length));
  view.dispatch({
    selection: { anchor: within(to), head: within(from) },
    effects: EditorView.scrollIntoView(within(from), { y: "center" }),
  });
  focusUnlessTouch(view);
}

async function wordAt(sheet: Sheet, at: number): Promise<CodeWord | null | undefined> {
  return (await sheet.ask(core, "describe_word", { file: sheet.file, at }).catch(report)) ?? null;
}

export async function goToDefinition(sheet: Sheet, at = sheet.cursor.peek()): Promise<void> {
  const place = (await wordAt(sheet, at))?.definition;
  if (place) reveal(place, sheet);
  else notify(t("这里没有可以转到的定义。", "There is no definition to go to from here."));
}

export async function findReferences(sheet: Sheet, at = sheet.cursor.peek()): Promise<void> {
  const word = await wordAt(sheet, at);
  if (!word?.mentions.length) return notify(t("请先把光标放在一个名字上。", "Put the cursor on a name first."));
  sheet.task.value = { kind: "references", at, name: sheet.whole.slice(word.range.from, word.range.to) };
}

export async function startRename(sheet: Sheet, at = sheet.cursor.peek()): Promise<void> {
  const name = (await wordAt(sheet, at))?.renamable;
  if (name) sheet.task.value = { kind: "rename", at, name: sheet.whole.slice(name.from, name.to) };
  else notify(t("只能给自己扩展包里定义的名字改名。", "Only a name that your pack defines can be renamed."));
}

export async function rename(sheet: Sheet, at: number, old: string, name: string): Promise<void> {
  const before = files.peek();
  const outcome = await core.call("rename_symbol", { cursor: { file: sheet.file, at }, name });
  if ("why_not" in outcome) throw new Error(outcome.why_not);
  if (files.peek() !== before) throw new Error(changedMeanwhile());
  void keepVersion(t(`把“${old}”改名之前`, `Before renaming ${old}`));
  applyEdits(outcome.edits);
  if (Object.keys(outcome.looks).length > 0) change(outcome.looks);
  if (general.peek() === old) general.value = name;
  const [places, touched] = [outcome.edits.length, new Set(outcome.edits.map((edit) => edit.file)).size];
  notify(t(`已改名：${touched} 个文件，共 ${places} 处。`, `Renamed in ${places} places, in ${touched} files.`));
  if (outcome.left_snapshots) {
    const zh = "扩展包里还有错误，所以测试的快照没有跟着改。改正之后，请到“试招”里重新确认。";
    notify(t(zh, "The pack has errors, so its snapshots did not follow. Mend those, and review them in Try."), "bad");
  }
}

export async function format(sheet: Sheet): Promise<void> {
  const edits = await sheet.ask(core, "format_source", { file: sheet.file }).catch(report);
  if (edits === null) notify(t("有语法错误，改正之后才能整理格式。", "Mend the syntax errors first."), "bad");
  else if (edits?.length === 0) notify(t("格式已经很整齐了。", "It is tidy already."));
  else if (edits) applyEdits(edits);
}

export async function convertKeywords(toChinese: boolean): Promise<void> {
  const before = files.peek();
  const converted = await core.call("convert_keywords", { to_chinese: toChinese }).catch(report);
  if (!converted) return;
  if (files.peek() !== before) return notify(changedMeanwhile(), "bad");
  if (Object.keys(converted.texts).length > 0) {
    void keepVersion(t("转换关键字之前", "Before switching keywords"));
    rewrite(converted.texts);
  }
  const left = converted.left.join(t("、", ", "));
  if (left) notify(t(`${left} 有语法错误，没有转换。`, `Left as they were, for their syntax errors: ${left}`), "bad");
  else if (toChinese) notify(t("整个扩展包的关键字已是中文。", "The pack's keywords are in Chinese."));
  else notify(t("整个扩展包的关键字已是英文。", "The pack's keywords are in English."));
}

export async function fillHole(sheet: Sheet, hole: CodeHole, clauses: string): Promise<void> {
  const edit = await sheet
    .ask(core, "fill_hole", { cursor: { file: sheet.file, at: hole.from }, clauses })
    .catch(report);
  if (!edit) return notify(changedMeanwhile(), "bad");
  applyEdits([edit]);
  reveal({ file: edit.file, from: edit.from, to: edit.from + edit.insert.length }, sheet);
  if (edit.from === hole.from) return notify(t("已填入。请按你的描述改一改。", "Put in. Now fit it to your text."));
  const zh = "这种写法不能放在待写之处，已加在技能末尾。改好之后请删掉“待写”。";
  notify(t(zh, "It cannot stand in the hole, so it is at the end of the skill. Delete the todo when you are done."));
}

function changedMeanwhile(): string {
  return t("代码刚刚又变了，请再试一次。", "The code has just changed. Try again.");
}
