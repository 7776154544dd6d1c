// The pack's files as the core counts their offsets: with no byte order mark, and `\n` at the end of each line.

import { ChangeSet, Text } from "@codemirror/state";
import { batch } from "@preact/signals";
import type { CodeEdit } from "../../../generated/replies";
import type { Files } from "../../core/core";
import { change, files, newCore } from "../work";

/** Does only what follows a keystroke, so that no slow job is ever ahead of it. */
export const quickCore = newCore();

const SHIPPED = "sgs:";

/** The states of the pack that came from a command of the editor's, which Undo takes back, each with the one before. */
export const commanded = new WeakMap<Files, Files>();

export function isShipped(file: string): boolean {
  return file.startsWith(SHIPPED);
}

export function asShipped(path: string): string {
  return SHIPPED + plainPath(path);
}

export function plainPath(file: string): string {
  return isShipped(file) ? file.slice(SHIPPED.length) : file;
}

export function isSource(file: string): boolean {
  return /\.sgs$/i.test(file);
}

export function sourceOf(file: string, among: Files = files.peek()): string | undefined {
  const content = among.get(file);
  return typeof content === "string" ? content.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n") : undefined;
}

/** Each keeps the line endings that it had. */
export function storeSources(texts: Record<string, string>): void {
  const asSaved = ([file, text]: [string, string]): [string, string] => {
    const old = files.peek().get(file);
    return [file, typeof old === "string" && old.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text];
  };
  change(Object.fromEntries(Object.entries(texts).map(asSaved)));
}

export function rewrite(texts: Record<string, string>): void {
  // The editors hear of it when the batch ends.
  batch(() => {
    const before = files.peek();
    storeSources(texts);
    commanded.set(files.peek(), before);
  });
}

/** The new text of each file that they touch. */
export function edited(edits: CodeEdit[]): Record<string, string> {
  const after = (file: string): [string, string] => {
    const [old, own] = [sourceOf(file) ?? "", edits.filter((edit) => edit.file === file)];
    const now = ChangeSet.of(own, old.length).apply(Text.of(old.split("\n")));
    return [file, now.toString()];
  };
  return Object.fromEntries([...new Set(edits.map((edit) => edit.file))].map(after));
}

export function applyEdits(edits: CodeEdit[]): void {
  rewrite(edited(edits));
}
