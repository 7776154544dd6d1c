// What the author has chosen for the next game. The core says what there is to choose from.

import { effect, signal } from "@preact/signals";
import { packId } from "../work";
import type { NewGame, Offers } from "./types";

export interface Choices {
  mode?: string;
  players?: number;
  /** Those that have been changed. */
  options: Record<string, number>;
  /** Absent for the usual ones. */
  packs?: string[];
  role?: string;
  /** Absent for the one being worked on, and empty to choose in the game. */
  general?: string;
  deputy?: string;
  /** Names, as typed. */
  banned: string;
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

export function settingOf(option: Offers["options"][number], { options }: Choices): number {
  return (Object.hasOwn(options, option.name) ? options[option.name] : undefined) ?? option.default;
}

/** As the core reads them. */
export function optionsOf(offers: Offers, chosen: Choices): string[] {
  const changed = offers.options.filter((option) => settingOf(option, chosen) !== option.default);
  return changed.map(
    (option) => `${option.name}=${option.range ? settingOf(option, chosen) : settingOf(option, chosen) > 0}`,
  );
}

/** Whatever is no longer offered is left out. */
export function requestOf(offers: Offers, chosen: Choices, watch: boolean): NewGame {
  const among = (all: string[], one?: string): string | undefined => all.find((other) => other === one);
  const pair = [offers.general, among(offers.deputies, chosen.deputy)].filter(Boolean);
  const banned = offers.generals.length > 0 ? chosen.banned.split(/[\s,，、]+/).filter(Boolean) : [];
  return {
    mode: offers.mode,
    players: offers.players,
    packs: (chosen.packs ?? []).filter((name) => offers.packs.some((pack) => pack.name === name)),
    options: [...optionsOf(offers, chosen), ...banned.map((name) => `ban=${name}`)],
    wish: { general: pair.join("/") || null, role: among(offers.roles, chosen.role) },
    watch,
    bot: chosen.bot,
    seed: newSeed(),
  };
}
