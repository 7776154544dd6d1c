// Where two texts differ.

import { diffArrays } from "diff";

/** Pieces `from` up to `to` of the old text became `pieces`. */
export interface Hunk {
  from: number;
  to: number;
  pieces: string[];
}

/** Past this many pieces added and removed, all that lies between the first and the last difference is one hunk. */
const MAX_EDITS = 1500;

/** Each keeps its line break. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** How many pieces are the same at the start of both, and how many more at the end. */
export function sharedEnds(a: string[], b: string[]): [number, number] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [start, end];
}

export function hunks(old: string[], now: string[]): Hunk[] {
  const [start, end] = sharedEnds(old, now);
  const [a, b] = [old.slice(start, old.length - end), now.slice(start, now.length - end)];
  const runs = diffArrays(a, b, { maxEditLength: MAX_EDITS });
  if (!runs) return [{ from: start, to: start + a.length, pieces: b }];

  const found: Hunk[] = [];
  let at = start;
  for (const { added, removed, value } of runs) {
    const from = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const begun = found.at(-1)?.to === from ? found.pop() : undefined;
    found.push({ from: begun?.from ?? from, to: at, pieces: (begun?.pieces ?? []).concat(added ? value : []) });
  }
  return found;
}
