// What the author has chosen for the next game. The core says what there is to choose from.

import { effect, signal } from "@preact/signals";
import { generalOf, type TableChoice, tableOf } from "../../table/setting/choice";
import { packId } from "../work";
import type { NewGame, Offers } from "./types";

/** With no `general`, it is the one being worked on. */
export interface Choices extends TableChoice {
  role?: string;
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
  return {
    ...tableOf(offers, chosen),
    wish: { general: generalOf(offers, chosen) || null, role: offers.roles.find((role) => role === chosen.role) },
    watch,
    bot: chosen.bot,
    seed: newSeed(),
  };
}
