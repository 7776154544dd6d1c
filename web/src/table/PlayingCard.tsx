import type { JSX } from "preact";
import { t } from "../ui/language";
import { cardEntry, lookUp, word } from "./reading";
import { readable } from "./tips";
import type { Card, Choosable, Glossary } from "./types";
import { Upright } from "./Upright";
import "./card.css";

interface Props {
  /** Null for one that is face down. */
  card: (Partial<Card> & { name: string }) | null;
  glossary: Glossary;
  /** Without it, a tap shows the card's text. */
  choice?: Choosable;
  /** What it is called aloud, if not by its name. */
  label?: string;
}

/** A blade, a fan and a shield, by the spelling of the class. */
const EMBLEMS: Record<string, string> = {
  basic: "M33 4 15 25l3 3L36 7zM10 24l9 8M14 29l-7 8M26 30c5 0 9-3 11-8M6 16c1-5 5-9 10-10",
  trick: "M20 35 3 17a24 24 0 0 1 34 0zM20 35 11 12M20 35V10M20 35l9-23M11 26a13 13 0 0 1 18 0",
  equipment: "M20 4c4 3 9 4 14 4 0 14-4 23-14 29C10 31 6 22 6 8c5 0 10-1 14-4zM20 13l6 7-6 7-6-7z",
};

/** Its width is `--card`. */
export function PlayingCard({ card, glossary, choice, label }: Props): JSX.Element {
  if (!card) {
    const name = label ?? t("背面朝上的牌", "A face-down card");
    return (
      <button
        type="button"
        class="playing-card back"
        aria-label={name}
        {...readable(() => [{ name, text: "" }], choice)}
      />
    );
  }
  const kind = lookUp(glossary.cards, card.name);
  const badge = [card.general, ...(card.tags ?? [])].filter(Boolean).join(" ");
  return (
    <button
      type="button"
      class="playing-card"
      data-class={kind?.class}
      aria-label={label ?? `${card.name} ${card.suit ?? ""}${card.rank ?? ""}`.trim()}
      {...readable(() => [cardEntry(glossary, card)], choice)}
    >
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <path d={lookUp(EMBLEMS, kind?.class)} />
      </svg>
      <Pips card={card} />
      <Upright class="card-name" text={card.name} />
      <span class="card-kind">{kind?.slot ?? word(glossary, kind?.class)}</span>
      {badge && <span class="card-badge">{badge}</span>}
    </button>
  );
}

/** The suit and the rank. */
export function Pips({ card }: { card: Partial<Card> }): JSX.Element {
  return (
    <span class="pips" data-suit={card.suit}>
      {card.suit && `${card.suit}\uFE0E`}
      {card.rank}
    </span>
  );
}
