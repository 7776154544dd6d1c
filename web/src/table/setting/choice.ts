// What has been chosen for a table. The core says what there is to choose from.

import type { Replies } from "../../../generated/replies";
import { lookUp } from "../reading";

export type Offers = Replies["play_offers"];

export interface TableChoice {
  mode?: string;
  players?: number;
  /** Those that have been changed. */
  options: Record<string, number>;
  /** Absent for the usual ones. */
  packs?: string[];
  /** Names, as typed. */
  banned: string;
  /** Empty to choose in the game. */
  general?: string;
  deputy?: string;
}

export function settingOf(option: Offers["options"][number], { options }: TableChoice): number {
  return lookUp(options, option.name) ?? option.default;
}

/** As the core reads them. */
export function optionsOf(offers: Offers, chosen: TableChoice): string[] {
  const changed = offers.options.filter((option) => settingOf(option, chosen) !== option.default);
  return changed.map(
    (option) => `${option.name}=${option.range ? settingOf(option, chosen) : settingOf(option, chosen) > 0}`,
  );
}

/** Whatever is no longer offered is left out. */
export function tableOf(
  offers: Offers,
  chosen: TableChoice,
): { mode: string; players: number; packs: string[]; options: string[] } {
  const banned = offers.generals.length > 0 ? chosen.banned.split(/[\s,，、]+/).filter(Boolean) : [];
  return {
    mode: offers.mode,
    players: offers.players,
    packs: (chosen.packs ?? []).filter((name) => offers.packs.some((pack) => pack.name === name)),
    options: [...optionsOf(offers, chosen), ...banned.map((name) => `ban=${name}`)],
  };
}

/** With its deputy, as the core reads them. Empty if they are chosen in the game. */
export function generalOf(offers: Offers, chosen: TableChoice): string {
  return [offers.general, offers.deputies.find((id) => id === chosen.deputy)].filter(Boolean).join("/");
}

/** What gives that table. */
export function choiceOf({ mode, players, packs, options }: ReturnType<typeof tableOf>): TableChoice {
  const pairs = options.map((option) => option.split("=") as [string, string]);
  const changed = pairs
    .filter(([name]) => name !== "ban")
    .map(([name, value]) => [name, value === "true" ? 1 : Number(value) || 0]);
  const banned = pairs.flatMap(([name, value]) => (name === "ban" ? [value] : []));
  return {
    mode,
    players,
    packs: packs.length > 0 ? packs : undefined,
    options: Object.fromEntries(changed),
    banned: banned.join(" "),
  };
}
