// The small changes that turn one text into another, so that a cursor keeps its place among them.

import { ChangeSet, type ChangeSpec } from "@codemirror/state";

/** From the coarsest. */
const GRAINS = [/\S.*/g, /[\p{L}\p{N}_]+/gu];

export function changesBetween(old: string, now: string): ChangeSet {
  return ChangeSet.of(differences(old, now, 0), old.length);
}

/** Cuts both at a piece that they share, and goes on with each side of it. */
function differences(old: string, now: string, offset: number): ChangeSpec[] {
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head += 1;
  if (isInsideCharacter(old, head) || isInsideCharacter(now, head)) head -= 1;
  while (tail < shorter - head && old[old.length - tail - 1] === now[now.length - tail - 1]) tail += 1;
  if (isInsideCharacter(old, old.length - tail) || isInsideCharacter(now, now.length - tail)) tail -= 1;
  const [gone, insert, from] = [old.slice(head, old.length - tail), now.slice(head, now.length - tail), offset + head];
  const cut = gone && insert && (sharedPiece(gone, insert) ?? middleBreak(gone, insert));
  if (!cut) return gone || insert ? [{ from, to: from + gone.length, insert }] : [];
  return [
    differences(gone.slice(0, cut.old), insert.slice(0, cut.now), from),
    differences(gone.slice(cut.old + cut.length), insert.slice(cut.now + cut.length), from + cut.old + cut.length),
  ];
}

interface Cut {
  old: number;
  now: number;
  length: number;
}

/** The middle one of the lines, or else of the words, that each has just once. */
function sharedPiece(old: string, now: string): Cut | undefined {
  for (const grain of GRAINS) {
    const inNow = lonePieces(now, grain);
    const shared = [...lonePieces(old, grain)].flatMap(([piece, at]) => {
      const other = inNow.get(piece);
      return other === undefined ? [] : [{ old: at, now: other, length: piece.length }];
    });
    if (shared.length > 0) return shared[shared.length >> 1];
  }
}

function lonePieces(text: string, grain: RegExp): Map<string, number> {
  const places = new Map<string, number>();
  for (const { 0: piece, index } of text.matchAll(grain)) places.set(piece, places.has(piece) ? -1 : index);
  return new Map([...places].filter(([, at]) => at >= 0));
}

function middleBreak(old: string, now: string): Cut | undefined {
  const [a, b] = [old, now].map((text) => {
    const breaks = [...text.matchAll(/\n/g)];
    return breaks[breaks.length >> 1]?.index;
  });
  return a === undefined || b === undefined ? undefined : { old: a, now: b, length: 1 };
}

function isInsideCharacter(text: string, at: number): boolean {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff;
}
