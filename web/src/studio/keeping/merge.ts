// Joining the edits that two writers made to the same pack.

import type { Files } from "../../core/core";
import { type Hunk, hunks, linesOf } from "../difference";
import { changedPaths, same } from "./contents";

export interface Merged {
  files: Files;
  /** Where both changed the same lines. There `files` has theirs, so the caller has to keep mine some other way. */
  collided: string[];
}

export function merge(base: Files, mine: Files, theirs: Files): Merged {
  const files = new Map(mine);
  const collided: string[] = [];
  for (const path of changedPaths(base, theirs)) {
    const [old, my, their] = [base.get(path), mine.get(path), theirs.get(path)];
    if (same(my, their)) continue;
    if (their === undefined) {
      // An edit outlives a deletion.
      if (same(old, my)) files.delete(path);
    } else if (my === undefined || same(old, my)) {
      files.set(path, their);
    } else if (typeof old === "string" && typeof my === "string" && typeof their === "string") {
      const { text, isClean } = mergeText(old, my, their);
      files.set(path, text);
      if (!isClean) collided.push(path);
    } else {
      files.set(path, their);
      collided.push(path);
    }
  }
  return { files, collided };
}

function mergeText(base: string, mine: string, theirs: string): { text: string; isClean: boolean } {
  const lines = linesOf(base);
  const their = hunks(lines, linesOf(theirs));
  const my = hunks(lines, linesOf(mine)).filter((hunk) => !their.some((other) => isSameHunk(hunk, other)));
  const clear = my.filter((hunk) => !their.some((other) => overlap(hunk, other)));
  let [text, copied] = ["", 0];
  for (const hunk of [...their, ...clear].sort((a, b) => a.from - b.from || a.to - b.to)) {
    text += lines.slice(copied, hunk.from).join("") + hunk.pieces.join("");
    copied = hunk.to;
  }
  return { text: text + lines.slice(copied).join(""), isClean: clear.length === my.length };
}

function isSameHunk(a: Hunk, b: Hunk): boolean {
  return a.from === b.from && a.to === b.to && a.pieces.join("") === b.pieces.join("");
}

function overlap(a: Hunk, b: Hunk): boolean {
  return (a.from < b.to && b.from < a.to) || (a.from === b.from && a.to === b.to);
}
