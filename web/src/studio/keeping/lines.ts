// Where two texts differ, line by line.

/** Lines `from` up to `to` of the old text became `lines`. */
export interface Hunk {
  from: number;
  to: number;
  lines: string[];
}

/** Past this many pairs of lines, all that lies between the first and the last difference is one hunk. */
const MAX_PAIRS = 4_000_000;

/** Each keeps its line break. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** How many items are the same at the start of both, and how many more at the end. */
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
  if (a.length * b.length > MAX_PAIRS) return [{ from: start, to: start + a.length, lines: b }];

  const shared = sharedLines(a, b);
  const found: Hunk[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const [from, first] = [i, j];
    while ((i < a.length || j < b.length) && a[i] !== b[j]) {
      if (j === b.length || (i < a.length && shared(i + 1, j) >= shared(i, j + 1))) i++;
      else j++;
    }
    if (i > from || j > first) found.push({ from: start + from, to: start + i, lines: b.slice(first, j) });
    [i, j] = [i + 1, j + 1];
  }
  return found;
}

/** The length of the longest common subsequence of what follows each pair of positions. */
function sharedLines(a: string[], b: string[]): (i: number, j: number) => number {
  const width = b.length + 1;
  const table = new Uint16Array((a.length + 1) * width);
  const at = (i: number, j: number): number => table[i * width + j] ?? 0;
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      table[i * width + j] = a[i] === b[j] ? at(i + 1, j + 1) + 1 : Math.max(at(i + 1, j), at(i, j + 1));
    }
  }
  return at;
}
