// The small changes that turn one text into another, so that a cursor keeps its place among them.

import { ChangeSet, type ChangeSpec } from "@codemirror/state";
import { hunks, linesOf, sharedEnds } from "../difference";

/** From the coarsest. What differs at one grain is compared again at the next. */
const GRAINS = [linesOf, (text: string): string[] => text.match(/[\p{L}\p{N}_]+| +|./gsu) ?? []];

export function changesBetween(old: string, now: string): ChangeSet {
  return ChangeSet.of(differences(old, now, 0, 0), old.length);
}

function differences(old: string, now: string, offset: number, grain: number): ChangeSpec {
  const cut = GRAINS[grain];
  if (!cut) return replacement(old, now, offset);
  const own = cut(old);
  const starts = [offset];
  for (const piece of own) starts.push((starts.at(-1) ?? 0) + piece.length);
  const closer = (from: number, to: number, text: string): ChangeSpec =>
    differences(own.slice(from, to).join(""), text, starts[from] ?? 0, grain + 1);
  // Taking as many for as many one by one keeps a change to every line of a long file quick.
  return hunks(own, cut(now)).map(({ from, to, pieces }) =>
    pieces.length === to - from
      ? pieces.map((piece, at) => closer(from + at, from + at + 1, piece))
      : closer(from, to, pieces.join("")),
  );
}

function replacement(old: string, now: string, offset: number): ChangeSpec {
  const letters = [...old];
  const [start, end] = sharedEnds(letters, [...now]);
  const [head, tail] = [letters.slice(0, start).join("").length, letters.slice(letters.length - end).join("").length];
  return { from: offset + head, to: offset + old.length - tail, insert: now.slice(head, now.length - tail) };
}
