// Sets tables and plays them at random, through the same jobs as the page, with the core under Node.

import type { TrialCard, TrialProps, TrialSeat, TrialTable } from "../generated/replies";
import type { Requests, TrialMove, TrialSoFar } from "../generated/requests";
import { coreWith } from "./core.mjs";

const MAX_MOVES = 24;

export class Trials {
  readonly #core: ReturnType<typeof coreWith>;
  readonly #props: TrialProps;
  readonly #start: TrialTable;
  #seed = 0;

  /** `files` gains what is kept. */
  constructor(readonly files: Record<string, string>) {
    this.#core = coreWith(files);
    this.#props = this.#core.call("trial_props", {});
    this.#start = this.#core.call("starting_table", {});
  }

  /** As source, with every check that is offered. Null if the play ran into a pack's error, which is not kept. */
  written(seed: number): { source: string; skill: string | null } | null {
    this.#seed = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
    const soFar = this.#play(this.#table());
    if (!soFar) return null;
    const { skill, checks } = this.#core.call("trial_checks", soFar);
    const lines = checks.map((check) => check.line);
    return {
      source: this.#core.call("trial_source", { ...soFar, name: `第 ${seed} 桌`, skill, checks: lines }),
      skill,
    };
  }

  keep(scenarios: Requests["keep_scenarios"]): void {
    for (const file of this.#core.call("keep_scenarios", scenarios)) {
      if ("text" in file) this.files[file.path] = file.text;
    }
    this.#core.write(this.files);
  }

  #below(bound: number): number {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#seed / 2 ** 32) * bound);
  }

  #oneOf<T>(items: T[]): T {
    return items[this.#below(items.length)] as T;
  }

  /** Once in so many times. */
  #seldom<T>(times: number, value: T): T | null {
    return this.#below(times) === 0 ? value : null;
  }

  #cards(most: number, kinds = this.#props.cards): TrialCard[] {
    const copies = kinds.flatMap((kind) => kind.copies.filter((copy) => copy.suit));
    return Array.from({ length: this.#below(most + 1) }, () => this.#oneOf(copies));
  }

  #seat(isPaired: boolean): TrialSeat {
    const { generals, skills, cards, kingdoms, roles, marks, piles, plain_seat } = this.#props;
    const general = this.#oneOf(generals.filter(({ pack }) => (pack === "hegemony") === isPaired));
    const allies = generals.filter(
      (it) => it.pack === general.pack && it.kingdom === general.kingdom && it !== general,
    );
    const own = skills.filter(({ pack }) => pack === null);
    const given = this.#below(2) ? [this.#oneOf(this.#below(2) ? own : skills).key] : [];
    const isHeld = (prop: { skills: string[] }): boolean =>
      [...given, ...general.skills].some((it) => prop.skills.includes(it));
    return {
      ...plain_seat,
      general: general.key,
      deputy: isPaired ? this.#oneOf(allies).key : null,
      hidden: [this.#below(2) === 0, this.#below(2) === 0],
      hp: this.#seldom(2, 1 + this.#below(3)),
      armour: this.#seldom(12, 1),
      kingdom: isPaired ? null : this.#seldom(6, this.#oneOf(kingdoms).key),
      role: isPaired ? null : this.#seldom(6, this.#oneOf(roles).key),
      chained: this.#below(8) === 0,
      face_down: this.#below(12) === 0,
      skills: given,
      marks: Object.fromEntries(marks.filter(isHeld).map(({ key }) => [key, 1 + this.#below(4)])),
      piles: Object.fromEntries(piles.filter(isHeld).map(({ key }) => [key, this.#cards(3)])),
      hand: this.#cards(6),
      equipped: this.#cards(
        1,
        cards.filter((kind) => kind.slot),
      ),
      delayed:
        this.#seldom(
          3,
          this.#cards(
            1,
            cards.filter((kind) => kind.delayed),
          ),
        ) ?? [],
    };
  }

  #table(): TrialTable {
    const mode = this.#seldom(3, this.#oneOf(this.#props.modes));
    const count = mode?.players.length ? this.#oneOf(mode.players) : 2 + this.#below(4);
    const seats = Array.from({ length: count }, () => this.#seat(mode?.paired === true));
    return {
      ...this.#start,
      mode: mode?.key ?? null,
      seats: seats.map((seat, index) => ({ ...seat, lord: index === 0 && !mode?.paired })),
      deck: this.#cards(3),
      discarded: this.#cards(2),
      under: this.#seldom(5, this.#oneOf(["blanks", "nothing", "printed"] as const)) ?? "cards",
      first: this.#below(count),
      start: this.#seldom(2, this.#oneOf(this.#props.starts).key) ?? this.#start.start,
    };
  }

  #play(table: TrialTable): TrialSoFar | null {
    let trial = this.#core.call("trial", { table, moves: [] });
    for (let left = this.#below(MAX_MOVES); trial.question && (left > 0 || trial.question.continuing); left--) {
      const happening = this.#seldom(5, this.#oneOf(trial.happenings));
      const move: TrialMove = happening
        ? { happening: happening.code, seats: [this.#below(happening.seats), this.#below(happening.seats)] }
        : { answer: this.#below(trial.question.answers.length) };
      trial = this.#core.call("trial", { table, moves: [...trial.moves, move] });
    }
    return trial.error ? null : { table, moves: trial.moves };
  }
}
