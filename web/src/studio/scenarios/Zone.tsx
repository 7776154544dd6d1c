// The cards in one place at the table that is being set.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CardProp, TrialCard } from "../../../generated/replies";
import { PlayingCard } from "../../table/PlayingCard";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { CardPicker, faceOf, kindOf, type Stock, Suits } from "./pickers";

interface Props {
  stock: Stock;
  label: string;
  /** With whose it is. */
  title?: string;
  cards: TrialCard[];
  /** For a zone that holds one card to a place: the place that this card takes, or null if it cannot lie there. */
  placeOf?: (kind: CardProp) => string | null;
  onChange: (cards: TrialCard[]) => void;
}

export function Zone({ stock, label, title = label, cards, placeOf, onChange }: Props): JSX.Element {
  const [opened, setOpened] = useState<"adding" | number>();
  const close = (): void => setOpened(undefined);
  const place = (card: TrialCard): string | null => {
    const kind = kindOf(stock, card);
    return (kind && placeOf?.(kind)) ?? null;
  };
  const add = (card: TrialCard): void =>
    onChange([...cards.filter((other) => place(card) === null || place(other) !== place(card)), card]);
  return (
    <section class="laying" aria-label={title}>
      <h3>{label}</h3>
      <div class="laid">
        {cards.map((card, index) => (
          <PlayingCard
            key={index}
            card={faceOf(stock, card)}
            glossary={stock.glossary}
            choice={{ onChoose: () => setOpened(index) }}
          />
        ))}
        <button type="button" class="add-card" aria-label={t("加牌", "Add a card")} onClick={() => setOpened("adding")}>
          <Icon name="plus" />
        </button>
      </div>
      {opened === "adding" && (
        <CardPicker
          stock={stock}
          title={title}
          laid={cards}
          fits={(kind) => placeOf?.(kind) !== null}
          onPick={add}
          onClose={close}
        />
      )}
      {typeof opened === "number" && (
        <CardEditor stock={stock} cards={cards} index={opened} onChange={onChange} onClose={close} />
      )}
    </section>
  );
}

interface EditorProps extends Pick<Props, "stock" | "cards" | "onChange"> {
  index: number;
  onClose: () => void;
}

function CardEditor({ stock, cards, index, onChange, onClose }: EditorProps): JSX.Element | null {
  const card = cards[index];
  if (!card) return null;
  const { suits, ranks } = stock.props;
  // A card with a suit has a rank, and one with a rank has a suit.
  const set = (changes: Partial<TrialCard>): void =>
    onChange(
      cards.with(index, {
        ...card,
        suit: card.suit ?? suits[0] ?? null,
        rank: card.rank ?? ranks[0] ?? null,
        ...changes,
      }),
    );
  const finish = (next: TrialCard[]): void => {
    onClose();
    onChange(next);
  };
  const others = cards.toSpliced(index, 1);
  return (
    <Dialog title={faceOf(stock, card).name} onClose={onClose}>
      <div class="card-editor">
        <PlayingCard card={faceOf(stock, card)} glossary={stock.glossary} />
        <div class="stack">
          <Suits suits={suits} chosen={card.suit} onChoose={(suit) => set({ suit })} />
          <div class="row ranks">
            {ranks.map((rank) => (
              <button key={rank} type="button" aria-pressed={rank === card.rank} onClick={() => set({ rank })}>
                {rank}
              </button>
            ))}
          </div>
        </div>
      </div>
      <p class="faint">{kindOf(stock, card)?.text}</p>
      <footer class="row">
        <button type="button" onClick={() => finish(others)}>
          <Icon name="trash" />
          {t("拿掉", "Remove")}
        </button>
        {index > 0 && (
          <button type="button" onClick={() => finish([card, ...others])}>
            {t("移到最前", "Put first")}
          </button>
        )}
        <span class="grow" />
        <button type="button" class="primary" onClick={onClose}>
          {t("好了", "Done")}
        </button>
      </footer>
    </Dialog>
  );
}
