// The table at one step, drawn with the table's own components. Nothing is hidden.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { PlayingCard } from "../table/PlayingCard";
import { skillEntry } from "../table/reading";
import { Seat } from "../table/Seat";
import { dropStaleTip, readable } from "../table/tips";
import type { Card, Glossary, Player, PortraitOf } from "../table/types";
import { t } from "../ui/language";
import type { Moment, Timeline, Word } from "./timeline";

interface Props {
  seats: number;
  cells: Moment["cells"];
  glossary: Glossary;
  portraitOf?: PortraitOf;
}

/** The timeline has the text of each skill and card as it was played, where several have one name. */
export function withTexts(glossary: Glossary, { texts }: Timeline): Glossary {
  const cards = Object.entries(glossary.cards).map(([name, card]) => [
    name,
    Object.hasOwn(texts, name) ? { ...card, text: texts[name] } : card,
  ]);
  return { ...glossary, cards: Object.fromEntries(cards), skills: { ...glossary.skills, ...texts } };
}

export function TablePane({ seats, cells, glossary, portraitOf }: Props): JSX.Element {
  useEffect(dropStaleTip);
  const cell = (name: string): Word[] => cells.get(name) ?? [];
  const first = (name: string): string => cell(name)[0]?.parts[0] ?? "";
  const zone = (name: string, label: string, isAlwaysShown = false): JSX.Element | false =>
    (isAlwaysShown || cell(name).length > 0) && (
      <div class="zone" data-zone={name.replace(/^\d+\./, "")}>
        <h3>{label}</h3>
        <div>
          {cell(name).map((word, index) => (
            // What only slid into view at the top of the deck has not arrived.
            <span key={`${index} ${word.parts}`} class={word.fresh && name !== "deck" ? "fresh" : undefined}>
              <PlayingCard card={cardOf(word, index)} glossary={glossary} />
            </span>
          ))}
        </div>
      </div>
    );
  const players = Array.from({ length: seats }, (_, index) => playerOf(index, (part) => cell(`${index}.${part}`)));
  return (
    <section class={seats > 4 ? "table-pane crowded" : "table-pane"} aria-label={t("牌桌", "Table")}>
      <div class="stations">
        {players
          .toSorted((one, other) => one.place - other.place)
          .map((player) => {
            const index = player.seat - 1;
            return (
              <article key={index} class="station" aria-label={player.name}>
                <Seat
                  player={player}
                  glossary={glossary}
                  portraitOf={portraitOf}
                  current={first("turn") === `${index}`}
                />
                <div>
                  <p class="badges">
                    {cell(`${index}.skills`).map(({ parts: [name = ""], fresh }) => (
                      <button
                        key={name}
                        type="button"
                        class={fresh ? "chip fresh" : "chip"}
                        {...readable(() => [skillEntry(glossary, name)])}
                      >
                        {name}
                      </button>
                    ))}
                    {cell(`${index}.states`).map(({ parts: [state], fresh }) => (
                      <span key={state} class={fresh ? "chip warn fresh" : "chip warn"}>
                        {state}
                      </span>
                    ))}
                  </p>
                  <div class="zones">
                    {zone(`${index}.hand`, t("手牌", "hand"))}
                    {zone(`${index}.equipment`, t("装备", "worn"))}
                    {zone(`${index}.judgement`, t("判定", "judge"))}
                    {zone(`${index}.piles`, t("武将牌上", "piles"))}
                  </div>
                </div>
              </article>
            );
          })}
      </div>
      <div class="commons">
        {zone("deck", `${t("牌堆", "Deck")} ${first("deck.size")}`, true)}
        {zone("processing", t("处理区", "Being resolved"), true)}
        {zone("discard", `${t("弃牌堆", "Discard pile")} ${first("discard.size")}`, true)}
      </div>
    </section>
  );
}

function cardOf({ parts: [name = "", suit, rank, remark] }: Word, id: number): Card {
  return { id, name, suit: suit || null, rank: rank || null, general: null, tags: remark ? [remark] : [] };
}

/** Its states are in words, which stand beside the seat. */
function playerOf(index: number, part: (name: string) => Word[]): Player {
  const [name = "", general, kingdom, role, place] = part("who")[0]?.parts ?? [];
  const life = part("life")[0]?.parts.map(Number);
  return {
    seat: index + 1,
    place: Number(place),
    name,
    alive: life !== undefined,
    general: general || null,
    kingdom: kingdom || null,
    role: role || null,
    hp: life?.[0] ?? 0,
    max_hp: life?.[1] ?? 0,
    skills: part("skills").map(({ parts }) => parts[0] ?? ""),
    hand_size: part("hand").length,
    hand: part("hand").map(cardOf),
    equipment: [],
    judgement: [],
    hidden: false,
    hidden_general: null,
    gender: "",
    armour: 0,
    distance: null,
    face_down: false,
    chained: false,
    abolished_slots: [],
    extra_slots: [],
    judgement_abolished: false,
    marks: {},
    memories: {},
    piles: {},
  };
}
