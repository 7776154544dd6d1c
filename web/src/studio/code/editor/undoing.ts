// Undoing a command that changed more than the editor shows, such as a rename.

import { invertedEffects } from "@codemirror/commands";
import { ChangeSet, type ChangeSpec, StateEffect, Text } from "@codemirror/state";
import type { CodeRange } from "../../../../generated/replies";
import type { Files } from "../../../core/core";
import { changesBetween } from "../changes";
import { sourceOf, storeSources } from "../sources";

interface PackChange {
  before: Files;
  after: Files;
}

export const packChange = StateEffect.define<PackChange>();

export const undoingPackChanges = invertedEffects.of(({ effects }) =>
  effects
    .filter((effect) => effect.is(packChange))
    .map(({ value }) => packChange.of({ before: value.after, after: value.before })),
);

/** Makes the change everywhere but in this part of a file, around whatever has been edited since. */
export function repeatElsewhere({ before, after }: PackChange, shown: string, part: CodeRange): void {
  const texts: Record<string, string> = {};
  for (const file of before.keys()) {
    if (before.get(file) === after.get(file)) continue;
    const [old, wanted, now] = [sourceOf(file, before), sourceOf(file, after), sourceOf(file)];
    if (old === undefined || wanted === undefined || now === undefined) continue;
    const done = changesBetween(old, now);
    const changes: ChangeSpec[] = [];
    changesBetween(old, wanted).iterChanges((from, to, _start, _end, insert) => {
      const [start, end] = [done.mapPos(from, 1), done.mapPos(to, -1)];
      const isShown = file === shown && start <= part.to && end >= part.from;
      if (!isShown && !done.touchesRange(from, to)) changes.push({ from: start, to: end, insert });
    });
    if (changes.length > 0) texts[file] = `${ChangeSet.of(changes, now.length).apply(Text.of(now.split("\n")))}`;
  }
  if (Object.keys(texts).length > 0) storeSources(texts);
}
