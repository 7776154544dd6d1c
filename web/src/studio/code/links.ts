// Which clauses of a text light up with a place in the file.

import type { CodeRange, TextLink } from "../../../generated/replies";

export function touches({ from, to }: CodeRange, at: number): boolean {
  return from <= at && at <= to;
}

/** Ranges nest, in the text and in the code, and the innermost wins. Several clauses may say the same code. */
export function litAt(links: TextLink[], at: number): TextLink[] {
  const distance = ({ clause, code }: TextLink): number => {
    const around = [clause, ...code].filter((range) => touches(range, at));
    return Math.min(...around.map(({ from, to }) => (at === to ? Number.MAX_SAFE_INTEGER : to - from)));
  };
  const linked = links.filter((link) => link.code.length > 0);
  const least = Math.min(...linked.map(distance));
  return Number.isFinite(least) ? linked.filter((link) => distance(link) === least) : [];
}

export interface Piece extends CodeRange {
  link?: TextLink;
}

/** The text between its quotation marks, cut wherever a clause starts or ends. */
export function piecesOf(text: CodeRange, links: TextLink[]): Piece[] {
  const ends = [text.from + 1, text.to - 1, ...links.flatMap(({ clause }) => [clause.from, clause.to])];
  const cuts = [...new Set(ends)].sort((a, b) => a - b);
  return cuts.slice(1).map((to, index) => {
    const from = cuts[index] ?? to;
    return { from, to, link: links.findLast(({ clause }) => clause.from <= from && to <= clause.to) };
  });
}
