// Looking things up in the glossary.

import { t } from "../ui/language";
import type { Card, Glossary, Player } from "./types";

/** A name and its text. */
export interface Entry {
  name: string;
  remark?: string;
  text: string;
}

/** Packs choose the names, so one may be `constructor`. */
export function lookUp<T>(entries: Record<string, T>, name: string | null | undefined): T | undefined {
  return name && Object.hasOwn(entries, name) ? entries[name] : undefined;
}

/** The name in a key, without its pack's. */
export function nameIn(key: string): string {
  return key.split("::").at(-1) ?? key;
}

export function word(glossary: Glossary, spelling: string | null | undefined): string {
  return lookUp(glossary.words, spelling) ?? spelling ?? "";
}

/** The style that gives `--hue` and `--saturation` those of a kingdom or a role. */
export function tint(glossary: Pick<Glossary, "tints">, name: string | null | undefined): Record<string, string> {
  const [hue, saturation] = lookUp(glossary.tints, name) ?? [28, 14];
  return { "--hue": `${hue}`, "--saturation": `${saturation}%` };
}

/** As one of these generals has it, if it is theirs. Equipment lends skills of its own name. */
export function skillEntry(glossary: Glossary, name: string, generals: string[] = []): Entry {
  const own = generals.map((general) => lookUp(lookUp(glossary.generals, general)?.own_texts ?? {}, name));
  const text = own.find(Boolean) ?? lookUp(glossary.skills, name) ?? lookUp(glossary.cards, name)?.text;
  return { name, text: text ?? "" };
}

export function cardEntry(glossary: Glossary, card: Partial<Card> & { name: string }): Entry {
  const kind = lookUp(glossary.cards, card.name);
  const remarks = [`${card.suit ?? ""}${card.rank ?? ""}`, kind?.slot ?? word(glossary, kind?.class), card.general];
  return { name: card.name, remark: joined([...remarks, ...(card.tags ?? [])]), text: kind?.text ?? "" };
}

export function generalSummary(glossary: Glossary, name: string): Entry {
  const general = lookUp(glossary.generals, name);
  if (!general) return { name, text: "" };
  const { hp, max_hp, armour, companions } = general;
  const health = hp === max_hp ? `${hp}` : `${hp}/${max_hp}`;
  const remark = joined([
    general.title,
    general.kingdoms.join("/"),
    t(`${health}体力`, `${health} HP`),
    armour > 0 && t(`${armour}护甲`, `${armour} armour`),
    word(glossary, general.gender),
  ]);
  const text = companions.length ? t(`珠联璧合：${companions.join("、")}`, `Companions: ${companions.join(", ")}`) : "";
  return { name, remark, text };
}

export function skillsOfGeneral(glossary: Glossary, name: string): Entry[] {
  return (lookUp(glossary.generals, name)?.skills ?? []).map((skill) => skillEntry(glossary, skill, [name]));
}

/** Those that the viewer knows of. */
export function generalsOf(player: Player): string[] {
  const all = player.generals?.map((posted) => posted.general) ?? [player.hidden_general ?? player.general];
  return all.filter((general) => general !== null);
}

/** A general whom the viewer has only been shown has no skills in the view, so theirs are those on the card. */
export function skillsOf(glossary: Glossary, player: Player): Entry[] {
  const entry = (name: string): Entry => skillEntry(glossary, name, generalsOf(player));
  const secret = (player.generals ?? []).filter((posted) => posted.hidden).map((posted) => posted.general);
  const printed = [...secret, player.hidden_general].flatMap((name) => lookUp(glossary.generals, name)?.skills ?? []);
  const hidden = (player.hidden_skills ?? printed).filter((name) => !player.skills.includes(name));
  return [...player.skills.map(entry), ...hidden.map((name) => ({ ...entry(name), remark: t("暗置", "hidden") }))];
}

/** A few words for each state that has no sign of its own on a seat. */
export function conditionsOf(glossary: Glossary, player: Player): string[] {
  const lost = [...player.abolished_slots, ...(player.judgement_abolished ? [word(glossary, "judgement_zone")] : [])];
  const memories = Object.entries(player.memories).filter(([, items]) => items.length > 0);
  return [
    ...Object.entries(player.marks).map(([name, count]) => `${name}×${count}`),
    ...Object.entries(player.piles).map(([name, cards]) => `${name} ${cards.length}`),
    ...memories.map(([name, items]) => `${name} ${items.join(" ")}`),
    ...lost.map((place) => t(`废${place}`, `no ${place}`)),
    ...player.extra_slots.map((slot) => `+${slot}`),
    ...(player.hidden ? [t("隐匿", "hidden")] : []),
    ...(player.apart ? [t("自成一方", "apart")] : []),
  ];
}

export function joined(parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
