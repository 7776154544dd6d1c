// The problems of the whole pack, from two checks: of one file at each keystroke, and of all when typing pauses.
//
// Invariant: their places and fixes are those of the files as they are now. Between checks they move with the text.

import type { ChangeSet } from "@codemirror/state";
import { batch, effect, signal } from "@preact/signals";
import type { CodeFix, CodeProblem, CodeRange, FileProblems } from "../../../generated/replies";
import { turns } from "../../core/promises";
import { lang } from "../../ui/language";
import { describe } from "../report";
import { core, files, packId } from "../work";
import { changesBetween } from "./changes";
import { sourceOf } from "./sources";

/** In milliseconds. */
const PAUSE = 700;

export const problems = signal<CodeProblem[]>([]);

/** Goes up with the result of each check. */
export const checks = signal(0);

/** Of the whole pack: undefined until it has been checked, and then why it could not be, or null. */
export const packFailure = signal<string | null | undefined>(undefined);

let [knownPack, knownFiles] = [packId.peek(), files.peek()];

effect(() => {
  const [old, now] = [knownFiles, files.value];
  knownFiles = now;
  if (packId.value !== knownPack) {
    [knownPack, problems.value, packFailure.value] = [packId.value, [], undefined];
    return;
  }
  for (const file of old.keys()) {
    if (old.get(file) === now.get(file) || problems.peek().length === 0) continue;
    const changes = changesBetween(sourceOf(file, old) ?? "", sourceOf(file, now) ?? "");
    const kept = problems.peek().filter((problem) => now.has(file) || problem.place.file !== file);
    problems.value = kept.map((problem) => moved(problem, file, changes));
  }
});

function moved(problem: CodeProblem, file: string, changes: ChangeSet): CodeProblem {
  const move = <T extends CodeRange & { file: string }>(place: T): T => {
    if (place.file !== file || place.to > changes.length) return place;
    const from = changes.mapPos(place.from, 1);
    return { ...place, from, to: Math.max(from, changes.mapPos(place.to, -1)) };
  };
  const holds = ({ edit }: CodeFix): boolean => edit.file !== file || !changes.touchesRange(edit.from, edit.to);
  return {
    ...problem,
    place: move(problem.place),
    related: problem.related.map((related) => ({ ...related, place: move(related.place) })),
    fixes: problem.fixes.filter(holds).map((fix) => ({ ...fix, edit: move(fix.edit) })),
  };
}

export function takeFileCheck(file: string, { problems: found, definition }: FileProblems): void {
  const wasNotChecked = ({ place, is_of_text }: CodeProblem): boolean =>
    place.file !== file || (is_of_text && (place.from < definition.from || place.from >= definition.to));
  publish(found, wasNotChecked);
}

function publish(found: CodeProblem[], stays: (old: CodeProblem) => boolean): void {
  const key = ({ place, message }: CodeProblem): string => `${place.file}:${place.from}:${message}`;
  const all = new Map([...problems.peek().filter(stays), ...found].map((problem) => [key(problem), problem]));
  batch(() => {
    problems.value = [...all.values()].sort(
      ({ place: a }, { place: b }) => a.file.localeCompare(b.file) || a.from - b.from,
    );
    checks.value += 1;
  });
}

/** Until the function that it gives is called. */
export function keepCheckingPack(): () => void {
  const inTurn = turns();
  return effect(() => {
    const [checked, language] = [files.value, lang.value];
    const isCurrent = (): boolean => checked === files.peek() && language === lang.peek();
    const check = async (): Promise<void> => {
      if (!isCurrent()) return;
      try {
        const found = await core.call("problems_in_pack", {});
        if (!isCurrent()) return;
        const hasSkippedTexts = found.some((problem) => problem.severity === "error" && !problem.is_of_text);
        publish(found, (old) => hasSkippedTexts && old.is_of_text);
        packFailure.value = null;
      } catch (error) {
        if (isCurrent()) packFailure.value = describe(error);
      }
    };
    const timer = setTimeout(() => inTurn(check), PAUSE);
    return () => clearTimeout(timer);
  });
}

export function problemsAt(file: string, at: number): CodeProblem[] {
  return problems.value.filter(({ place }) => place.file === file && place.from <= at && at <= place.to);
}

export function toneOf(some: CodeProblem[]): "bad" | "warn" | "good" {
  if (some.some((problem) => problem.severity === "error")) return "bad";
  return some.length > 0 ? "warn" : "good";
}
