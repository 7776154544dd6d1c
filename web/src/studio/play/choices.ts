// What the author has chosen for the next game. The core says what there is to choose from.

import { effect, signal } from "@preact/signals";
import { type TableChoice, tableOf } from "../../table/setting/choice";
import { packId } from "../work";
import type { NewGame, Offers } from "./types";

export interface Choices extends TableChoice {
  role?: string;
  /** Absent for the one being worked on, and empty to choose in the game. */
  general?: string;
  deputy?: string;
  bot: string;
}

const FRESH: Choices = { options: {}, banned: "", bot: "heuristic" };

export const choices = signal(FRESH);

effect(() => {
  void packId.value;
  choices.value = FRESH;
});

export function choose(changes: Partial<Choices>): void {
  choices.value = { ...choices.peek(), ...changes };
}

/** Those of an earlier visit, unless the author has begun on others. */
export function restoreChoices(earlier: Choices): void {
  if (choices.peek() === FRESH) choices.value = earlier;
}

export function newSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

/** Whatever is no longer offered is left out. */
export function requestOf(offers: Offers, chosen: Choices, watch: boolean): NewGame {
  const among = (all: string[], one?: string): string | undefined => all.find((other) => other === one);
  const pair = [offers.general, among(offers.deputies, chosen.deputy)].filter(Boolean);
  return {
    ...tableOf(offers, chosen),
    wish: { general: pair.join("/") || null, role: among(offers.roles, chosen.role) },
    watch,
    bot: chosen.bot,
    seed: newSeed(),
  };
}
