import type { JSX } from "preact";
import { Dialog } from "../ui/Dialog";
import { t } from "../ui/language";
import { PlayingCard } from "./PlayingCard";
import { Portrait } from "./Portrait";
import { cardEntry, conditionsOf, generalSummary, generalsOf, joined, skillsOf, word } from "./reading";
import { Entries } from "./tips";
import type { Card, Glossary, Player, PortraitOf } from "./types";

interface Props {
  player: Player;
  glossary: Glossary;
  portraitOf?: PortraitOf;
  onClose: () => void;
}

/** All that the viewer knows of one seat. */
export function SeatDetails({ player, glossary, portraitOf, onClose }: Props): JSX.Element {
  const generals = generalsOf(player);
  const laidOut = [...player.equipment, ...player.judgement];
  return (
    <Dialog title={player.name} onClose={onClose}>
      <div class="seat-summary">
        {generals.map((general) => (
          <span key={general} class="likeness">
            <Portrait general={general} kingdom={player.kingdom} glossary={glossary} portraitOf={portraitOf} />
          </span>
        ))}
        <div class="stack grow">
          <Entries entries={generals.map((general) => generalSummary(glossary, general))} />
          <p>{standingOf(player)}</p>
          <p class="row">
            {conditionsOf(glossary, player).map((condition) => (
              <span key={condition} class="chip">
                {condition}
              </span>
            ))}
          </p>
        </div>
      </div>
      <Entries entries={[...skillsOf(glossary, player), ...laidOut.map((card) => cardEntry(glossary, card))]} />
      <CardSpread title={word(glossary, "hand_zone")} cards={player.hand} glossary={glossary} />
      {Object.entries(player.piles).map(([name, cards]) => (
        <CardSpread key={name} title={name} cards={cards} glossary={glossary} />
      ))}
    </Dialog>
  );
}

export function standingOf(player: Player): string {
  const { hp, max_hp, armour, hand_size, distance } = player;
  return joined([
    player.role,
    player.kingdom,
    t(`体力 ${hp}/${max_hp}`, `${hp}/${max_hp} HP`),
    armour > 0 && t(`护甲 ${armour}`, `${armour} armour`),
    t(`手牌 ${hand_size}`, `${hand_size} in hand`),
    distance !== null && t(`距离 ${distance}`, `distance ${distance}`),
    player.chained && t("连环", "chained"),
  ]);
}

export function CardSpread(props: { title: string; cards: (Card | null)[]; glossary: Glossary }): JSX.Element | null {
  if (props.cards.length === 0) return null;
  return (
    <section class="card-spread">
      <h3>{props.title}</h3>
      <div class="row">
        {props.cards.map((card, index) => (
          <PlayingCard key={card?.id ?? `unseen ${index}`} card={card} glossary={props.glossary} />
        ))}
      </div>
    </section>
  );
}
