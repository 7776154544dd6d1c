import type { MarkedWords } from "../../../generated/replies";

const STOPS = /[，。；：,;:\n]/;

/** The clauses of a card text, as many in a row as `wording` has, that hold the most of what a search has marked. */
export function closestWords(text: MarkedWords[], wording: string): string {
  const letters = text.flatMap(({ words, marked }) => [...words].map((letter) => ({ letter, marked })));
  const stops = [-1, ...letters.flatMap(({ letter }, at) => (STOPS.test(letter) ? [at] : [])), letters.length];
  const count = Math.min(wording.split(STOPS).filter(Boolean).length, stops.length - 1);
  const runs = stops.slice(count).map((end, at) => letters.slice((stops[at] ?? 0) + 1, end));
  const marks = (run: typeof letters): number => run.filter(({ marked }) => marked).length;
  const best = runs.reduce((best, run) => (marks(run) > marks(best) ? run : best), []);
  return best
    .map(({ letter }) => letter)
    .join("")
    .replace(/。$/, "");
}
