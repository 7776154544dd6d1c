import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../ui/language";
import type { Answering, Offer } from "./answering";
import { Health } from "./Health";
import { PlayingCard } from "./PlayingCard";
import { Portrait } from "./Portrait";
import { cardEntry, type Entry, generalSummary, lookUp, skillEntry, skillsOfGeneral, word } from "./reading";
import { Entries, readable } from "./tips";
import type { Glossary, PortraitOf, View } from "./types";
import "./tray.css";

interface Props {
  offers: Offer[];
  answering: Answering;
  view: View;
  glossary: Glossary;
  portraitOf?: PortraitOf;
}

/** The answers that are not on the table itself. It can be put aside, to see the seats under it. */
export function Tray(props: Props): JSX.Element {
  const [isAside, setAside] = useState(false);
  // It covers the middle, where this would be read.
  const selected = props.offers.find((offer) => offer.index === props.answering.selected?.index);
  const face = selected && faceOf(selected);
  return (
    <section class="tray" aria-label={t("可选项", "Choices")}>
      {face && !isAside && (
        <div class="tray-reading">
          <Entries entries={[cardEntry(props.glossary, face)]} />
        </div>
      )}
      <button type="button" class="tray-handle" aria-expanded={!isAside} onClick={() => setAside(!isAside)}>
        {isAside ? t("展开选项", "Show the choices") : t("收起，看牌桌", "See the table")}
      </button>
      {!isAside && (
        <div class="tray-offers">
          {props.offers.map((offer) => (
            <Offered key={offer.index} {...props} offer={offer} />
          ))}
        </div>
      )}
    </section>
  );
}

function Offered({ offer, answering, view, glossary, portraitOf }: Props & { offer: Offer }): JSX.Element {
  const choice = answering.selecting(offer);
  if (offer.kind === "card" || offer.kind === "unseen" || offer.kind === "convert" || isValueOf(offer, "name")) {
    return (
      <figure>
        <PlayingCard card={faceOf(offer)} glossary={glossary} choice={choice} label={offer.text} />
        <figcaption>{whereabouts(offer, view, glossary)}</figcaption>
      </figure>
    );
  }
  if (offer.kind === "value" && offer.of === "general") {
    const general = lookUp(glossary.generals, offer.value);
    return (
      <button type="button" class="offered-general" aria-label={offer.text} {...readable(() => [], choice)}>
        <span class="likeness">
          <Portrait general={offer.value} glossary={glossary} portraitOf={portraitOf} />
          {general && <Health hp={general.hp} max={general.max_hp} armour={general.armour} />}
        </span>
        <Entries entries={[generalSummary(glossary, offer.value), ...skillsOfGeneral(glossary, offer.value)]} />
      </button>
    );
  }
  const text = entriesOf(offer, glossary)[0]?.text;
  return (
    <button type="button" class={offer.text.length > 6 || text ? "wide" : "brief"} {...readable(() => [], choice)}>
      {text ? <Entries entries={[{ name: offer.text, text }]} /> : offer.text}
    </button>
  );
}

function isValueOf(offer: Offer, kind: string): boolean {
  return offer.kind === "value" && offer.of === kind;
}

function faceOf(offer: Offer): Parameters<typeof PlayingCard>[0]["card"] {
  if (offer.kind === "convert") return { name: offer.name };
  if (offer.kind === "value" && offer.of === "name") return { name: offer.value };
  return offer.kind === "card" ? offer.card : null;
}

/** Whose it is, and in which zone. */
function whereabouts(offer: Offer, view: View, glossary: Glossary): string {
  if (offer.kind === "convert") return offer.skill;
  if (offer.kind === "unseen") {
    return `${view.players[(offer.owner ?? 0) - 1]?.name ?? ""}\n${word(glossary, offer.zone)}`.trim();
  }
  if (offer.kind !== "card") return "";
  for (const { name, hand, equipment, judgement, piles } of view.players) {
    const zones = Object.entries({ hand_zone: hand, equipment_zone: equipment, judgement_zone: judgement }).map(
      ([zone, cards]) => [word(glossary, zone), cards] as const,
    );
    const found = [...zones, ...Object.entries(piles)].find(([, cards]) =>
      cards.some((it) => it?.id === offer.card?.id),
    );
    if (found) return `${name}\n${found[0]}`;
  }
  return "";
}

/** What to read beside an answer. `generals` are those of whoever is asked. */
export function entriesOf(offer: Offer, glossary: Glossary, generals: string[] = []): Entry[] {
  if (offer.kind === "card" && offer.card) return [cardEntry(glossary, offer.card)];
  if (offer.kind === "skill" || offer.kind === "convert") return [skillEntry(glossary, offer.skill, generals)];
  if (offer.kind === "value" && ["skill", "name"].includes(offer.of)) return [skillEntry(glossary, offer.value)];
  return [];
}
