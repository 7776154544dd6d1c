// A game as steps, as `runtime/src/observe/trace/timeline` writes it, and a cursor that plays them in either direction.

export type Place = [excerpt: number, line: number];
type Row = [event: number, word: number, place: Place | null];
type Change = [cell: number, words: number[]];
type Step = [lines: number, source: Place | null, changes: Change[], kept: number, added: Row[]];

export interface Timeline {
  seats: number;
  /** A word is a few strings that belong together, such as a card's name, suit and rank. */
  words: string[][];
  cells: string[];
  texts: Record<string, string>;
  lines: [depth: number, word: number][];
  excerpts: { path: string; first: number; lines: string[] }[];
  steps: Step[];
  truncated: boolean;
}

export interface Word {
  parts: string[];
  /** Whether this step brought it. */
  fresh: boolean;
}

export interface OpenEvent {
  kind: string;
  label: string;
  depth: number;
  place: Place | null;
  state: "lasting" | "finished" | "pushed";
}

/** One step in full. */
export interface Moment {
  /** How many lines of the trace were written before it, and by its end. */
  lines: [before: number, after: number];
  source: Place | null;
  cells: Map<string, Word[]>;
  events: OpenEvent[];
}

/** Of an endless chain, only the innermost are shown. */
const MAX_EVENTS = 200;

export class Cursor {
  readonly last: number;
  #at = -1;
  #cells: number[][];
  #rows: Row[] = [];
  /** What each step up to the present one replaced. */
  #replaced: { changes: Change[]; removed: Row[] }[] = [];

  constructor(readonly timeline: Timeline) {
    this.last = timeline.steps.length - 1;
    this.#cells = timeline.cells.map(() => []);
  }

  linesBy(step: number): number {
    return this.timeline.steps[step]?.[0] ?? 0;
  }

  stepOfLine(line: number): number {
    const step = this.timeline.steps.findIndex(([lines]) => lines > line);
    return step < 0 ? this.last : step;
  }

  /** The nearest step on one side of `from` that writes such a line. */
  stepToLine(from: number, direction: 1 | -1, isWanted: (line: number) => boolean): number {
    for (let step = from + direction; step > 0 && step < this.last; step += direction) {
      for (let line = this.linesBy(step - 1); line < this.linesBy(step); line++) if (isWanted(line)) return step;
    }
    return direction > 0 ? this.last : 0;
  }

  moment(step: number): Moment {
    this.#seek(step);
    const earlier = new Map(step > 0 ? this.#replaced[step]?.changes : []);
    const cell = (name: string, index: number): [string, Word[]] => {
      const words = this.#cells[index] ?? [];
      const old = [...(earlier.get(index) ?? words)];
      const isNew = (word: number): boolean => {
        const place = old.indexOf(word);
        if (place >= 0) old.splice(place, 1);
        return place < 0;
      };
      return [name, words.map((word) => ({ parts: this.#word(word), fresh: isNew(word) }))];
    };
    return {
      lines: [this.linesBy(step - 1), this.linesBy(step)],
      source: this.timeline.steps[step]?.[1] ?? null,
      cells: new Map(this.timeline.cells.map(cell)),
      events: this.#events(step),
    };
  }

  #word(id: number): string[] {
    return this.timeline.words[id] ?? [];
  }

  #seek(target: number): void {
    for (const [, , changes, kept, added] of this.timeline.steps.slice(this.#at + 1, target + 1)) {
      this.#replaced[++this.#at] = {
        changes: changes.map(([cell]) => [cell, this.#cells[cell] ?? []]),
        removed: this.#rows.splice(kept, Infinity, ...added),
      };
      for (const [cell, words] of changes) this.#cells[cell] = words;
    }
    for (; this.#at > target; this.#at--) {
      const { changes = [], removed = [] } = this.#replaced[this.#at] ?? {};
      this.#rows.splice(this.timeline.steps[this.#at]?.[3] ?? 0, Infinity, ...removed);
      for (const [cell, words] of changes) this.#cells[cell] = words;
    }
  }

  /** Those that have just finished stay for one step, where they were. */
  #events(step: number): OpenEvent[] {
    const rows = this.#rows;
    const before = [...rows.slice(0, this.timeline.steps[step]?.[3]), ...(this.#replaced[step]?.removed ?? [])];
    const identity = (row?: Row): string => {
      const [kind, label] = row ? this.#word(row[1]) : [];
      return `${row?.[0]} ${kind} ${kind === "timing" ? label : ""}`;
    };
    let lasting = 0;
    while (lasting < rows.length && identity(rows[lasting]) === identity(before[lasting])) lasting++;
    const events = (some: Row[], from: number, state: OpenEvent["state"]): OpenEvent[] =>
      some.map(([, word, place], index) => {
        const [kind = "", label = ""] = this.#word(word);
        return { kind, label, depth: from + index, place, state };
      });
    return [
      ...events(rows.slice(0, lasting), 0, "lasting"),
      ...events(before.slice(lasting), lasting, "finished"),
      ...events(rows.slice(lasting), lasting, "pushed"),
    ].slice(-MAX_EVENTS);
  }
}
