import type { JSX } from "preact";
import { t } from "../ui/language";
import type { Answering, Offer } from "./answering";
import { PlayingCard } from "./PlayingCard";
import { generalsOf, skillEntry, skillsOf } from "./reading";
import { readable } from "./tips";
import type { Card, Choosable, Glossary, Player } from "./types";

interface Props {
  player: Player;
  glossary: Glossary;
  answering: Answering;
}

/** The cards of the seat at the bottom. Those that the viewer cannot see lie face down. */
export function Hand({ player, glossary, answering }: Props): JSX.Element {
  const offers = answering.at("hand");
  const choiceOf = ({ id }: Card): Choosable | undefined => {
    const offer = offers.find((offer) => offer.kind === "card" && offer.card?.id === id);
    return offer && answering.selecting(offer);
  };
  const isPicked = ({ id }: Card): boolean => answering.picked.some((it) => it.kind === "card" && it.card?.id === id);
  return (
    <section class="hand fan" aria-label={t("手牌", "Hand")}>
      {player.hand.map((card) => (
        <span key={card.id} class={isPicked(card) && !choiceOf(card) ? "picked" : undefined}>
          <PlayingCard
            card={card}
            glossary={glossary}
            choice={choiceOf(card) ?? (isPicked(card) ? answering.retracting : undefined)}
          />
        </span>
      ))}
      {Array.from({ length: player.hand_size - player.hand.length }, (_, index) => (
        <span key={`unseen ${index}`}>
          <PlayingCard card={null} glossary={glossary} />
        </span>
      ))}
    </section>
  );
}

export function usesOf(answering: Answering, skill: string | undefined): Offer[] {
  return answering.at("skills").filter((offer) => "skill" in offer && offer.skill === skill);
}

/** A button for each of their skills, and for any other that they can use now. Those that can be used come first. */
export function Skills({ player, glossary, answering }: Props): JSX.Element {
  const own = skillsOf(glossary, player);
  const offered = answering.at("skills").flatMap((offer) => ("skill" in offer ? [offer.skill] : []));
  return (
    <section class="skills" aria-label={t("技能", "Skills")}>
      {[...new Set([...offered, ...own.map((entry) => entry.name)])].map((name) => {
        const entry = own.find((entry) => entry.name === name) ?? skillEntry(glossary, name, generalsOf(player));
        const uses = usesOf(answering, name);
        const only = uses.length === 1 ? uses[0] : undefined;
        const several = uses.length > 1 && {
          selected: answering.unfolded === name,
          hinted: uses.some((use) => answering.selecting(use).hinted),
          onChoose: () => answering.unfold(name),
        };
        const isPicked = answering.picked.some((answer) => "skill" in answer && answer.skill === name);
        return (
          <button
            key={name}
            type="button"
            class={isPicked ? "picked" : entry.remark ? "veiled" : undefined}
            data-answers={several ? uses.map((use) => use.index).join(" ") : undefined}
            {...readable(
              () => [entry],
              only ? answering.selecting(only) : several || (isPicked ? answering.retracting : undefined),
            )}
          >
            {only?.text ?? name}
          </button>
        );
      })}
    </section>
  );
}
