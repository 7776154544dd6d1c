import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { t } from "../ui/language";
import { Log, LogText } from "./Log";
import { PlayingCard } from "./PlayingCard";
import { type Entry, joined, word } from "./reading";
import { CardSpread } from "./SeatDetails";
import { Entries } from "./tips";
import type { Glossary, LogLine, View } from "./types";

interface Props {
  view: View;
  glossary: Glossary;
  log: LogLine[];
  /** What the person is choosing. It takes the place of the latest lines. */
  reading: Entry[];
}

const [LATEST_DISCARDS, LATEST_LINES] = [3, 8];

/** Whose turn it is, the piles, the cards in play, and what has just happened. */
export function Middle({ view, glossary, log, reading }: Props): JSX.Element {
  const [opened, setOpened] = useState<"discards" | "log">();
  const nameOf = (seat: number): string => view.players[seat - 1]?.name ?? "";
  const inPlay = [...view.processing, ...view.deck_seen];
  const cards = inPlay.length > 0 ? inPlay : view.discard_pile.slice(-LATEST_DISCARDS);
  const use = view.resolving?.at(-1);
  const aimedAt = (use?.now_on ? [use.now_on] : (use?.targets ?? [])).filter((seat) => seat !== use?.user);
  const discards = `${word(glossary, "discard_pile")} ${view.discard_pile.length}`;
  const first = Math.max(0, log.length - LATEST_LINES);
  return (
    <>
      <div class="turn">
        {view.phase && <b>{joined([nameOf(view.current), word(glossary, view.phase)])}</b>}
        {view.deck_size + view.discard_pile.length > 0 && (
          <span class="piles">
            <span class="deck">{`${word(glossary, "draw_pile")} ${view.deck_size}`}</span>
            <button
              type="button"
              class="quiet"
              disabled={!view.discard_pile.length}
              onClick={() => setOpened("discards")}
            >
              {discards}
            </button>
          </span>
        )}
      </div>
      <div class={inPlay.length > 0 ? "played fan" : "played fan spent"}>
        {cards.map((card, index) => (
          <span key={card?.id ?? `unseen ${index}`}>
            <PlayingCard card={card} glossary={glossary} />
          </span>
        ))}
      </div>
      {use && (
        <p class="aiming">
          {nameOf(use.user)}
          <b>【{use.card}】</b>
          {aimedAt.length > 0 && `→ ${aimedAt.map(nameOf).join(t("、", ", "))}`}
        </p>
      )}
      {reading.length > 0 ? (
        <div class="reading">
          <Entries entries={reading} />
        </div>
      ) : (
        <div class="latest" aria-live="polite">
          {log.slice(first).map((line, index) => (
            <p key={first + index}>
              <LogText text={line.text} />
            </p>
          ))}
        </div>
      )}
      <button type="button" class="quiet open-log" onClick={() => setOpened("log")}>
        {t("全部战报", "Whole log")}
      </button>
      {opened === "log" && (
        <Dialog title={t("战报", "Log")} onClose={() => setOpened(undefined)}>
          <Log lines={log} />
        </Dialog>
      )}
      {opened === "discards" && (
        <Dialog title={discards} onClose={() => setOpened(undefined)}>
          <CardSpread
            title={t("最近的在前", "Latest first")}
            cards={view.discard_pile.toReversed()}
            glossary={glossary}
          />
        </Dialog>
      )}
    </>
  );
}
