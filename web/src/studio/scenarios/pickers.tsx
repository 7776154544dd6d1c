// Dialogs that pick a general, a skill or cards.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CardProp, TrialCard, TrialProps } from "../../../generated/replies";
import { PlayingCard } from "../../table/PlayingCard";
import { Portrait } from "../../table/Portrait";
import { nameIn } from "../../table/reading";
import type { Glossary } from "../../table/types";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { portraitOf } from "../cards/portraits";

/** What every part of the setting draws from. */
export interface Stock {
  props: TrialProps;
  glossary: Glossary;
}

interface Picking<T> {
  stock: Stock;
  title: string;
  onPick: (picked: T) => void;
  onClose: () => void;
}

/** More are found by searching. */
const MAX_SHOWN = 60;

function useSearch(label: string): [JSX.Element, (...words: (string | null)[]) => boolean] {
  const [query, setQuery] = useState("");
  const field = (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      onInput={(event) => setQuery(event.currentTarget.value.trim().toLowerCase())}
    />
  );
  return [field, (...words) => words.some((word) => word?.toLowerCase().includes(query))];
}

function ownFirst<T extends { pack: string | null }>(items: T[]): T[] {
  return items.toSorted((one, other) => Number(one.pack !== null) - Number(other.pack !== null));
}

function More({ count }: { count: number }): JSX.Element | null {
  if (count === 0) return <p class="faint">{t("没有找到。", "Nothing matches.")}</p>;
  const rest = count - MAX_SHOWN;
  return rest > 0 ? <p class="faint">{t(`还有 ${rest} 个，请搜索。`, `Search to find ${rest} more.`)}</p> : null;
}

export function GeneralPicker({ stock, title, onPick, onClose }: Picking<string | null>): JSX.Element {
  const [field, matches] = useSearch(t("搜索武将、技能或势力", "Search by general, skill or kingdom"));
  const found = ownFirst(stock.props.generals).filter((it) =>
    matches(it.name, it.kingdom, it.pack, ...it.skills.map(nameIn)),
  );
  const choice = (key: string | null, name: string | null, lines: string[]): JSX.Element => (
    <button key={key} type="button" onClick={() => onPick(key)}>
      <span class="face">
        <Portrait general={name} glossary={stock.glossary} portraitOf={key === name ? portraitOf : undefined} />
      </span>
      <span>
        <b>{name ?? t("不用武将", "No general")}</b>
        {lines.map((line) => (
          <small key={line}>{line}</small>
        ))}
      </span>
    </button>
  );
  return (
    <Dialog title={title} onClose={onClose}>
      {field}
      <div class="scrolls stack">
        <div class="general-choices">
          {choice(null, null, [t("没有技能", "No skills")])}
          {found
            .slice(0, MAX_SHOWN)
            .map(({ key, name, kingdom, hp, pack, skills }) =>
              choice(key, name, [`${kingdom} ${hp} · ${pack ?? t("我的", "mine")}`, skills.map(nameIn).join(" ")]),
            )}
        </div>
        <More count={found.length} />
      </div>
    </Dialog>
  );
}

export function SkillPicker({ stock, title, onPick, onClose }: Picking<string>): JSX.Element {
  const [field, matches] = useSearch(t("搜索技能的名字或描述", "Search by name or text"));
  const found = ownFirst(stock.props.skills).filter((skill) => matches(skill.name, skill.text));
  return (
    <Dialog title={title} onClose={onClose}>
      {field}
      <div class="scrolls skill-choices">
        {found.slice(0, MAX_SHOWN).map(({ key, name, pack, text }) => (
          <button key={key} type="button" onClick={() => onPick(key)}>
            <b>{name}</b> <span class="chip">{pack ?? t("我的", "mine")}</span> <small>{text}</small>
          </button>
        ))}
        <More count={found.length} />
      </div>
    </Dialog>
  );
}

export function kindOf({ props }: Stock, card: TrialCard): CardProp | undefined {
  return props.cards.find(({ key }) => key === card.card);
}

export function faceOf(stock: Stock, card: TrialCard): { name: string; suit: string | null; rank: string | null } {
  return { name: kindOf(stock, card)?.name ?? nameIn(card.card), suit: card.suit, rank: card.rank };
}

interface CardPicking extends Picking<TrialCard> {
  /** What is there already. */
  laid: TrialCard[];
  fits: (kind: CardProp) => boolean;
}

/** It stays open, so that a hand is made in a few taps. */
export function CardPicker({ stock, title, laid, fits, onPick, onClose }: CardPicking): JSX.Element {
  const [suit, setSuit] = useState<string | null>(null);
  const [showsAll, setShowsAll] = useState(false);
  const kinds = stock.props.cards.filter((kind) => fits(kind) && (showsAll || kind.usual));
  const pick = ({ key, copies }: CardProp): void => {
    const suited = copies.filter((copy) => suit === null || copy.suit === suit);
    const isFresh = (copy: TrialCard): boolean => !laid.some((card) => JSON.stringify(card) === JSON.stringify(copy));
    onPick(suited.find(isFresh) ?? suited[0] ?? { card: key, suit, rank: copies[0]?.rank ?? null });
  };
  // Equipment comes after what is used, and the blank, which has no suit, comes last.
  const rank = ({ slot, copies }: CardProp): number => (copies[0]?.suit ? Number(slot !== null) : 2);
  const groups = [...new Set(kinds.toSorted((one, other) => rank(one) - rank(other)).map((kind) => kind.group))];
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="row">
        <Suits suits={[null, ...stock.props.suits]} chosen={suit} onChoose={setSuit} />
        <label class="row faint">
          <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} />
          {t("其他扩展包的牌", "Other packs too")}
        </label>
      </div>
      <div class="scrolls stack">
        {groups.map((group) => (
          <section key={group} class="card-choices">
            <h3 class="faint">{group}</h3>
            {kinds
              .filter((kind) => kind.group === group)
              .map((kind) => (
                <button key={kind.key} type="button" title={kind.text ?? undefined} onClick={() => pick(kind)}>
                  {kind.name}
                </button>
              ))}
          </section>
        ))}
      </div>
      <footer class="row picked-cards">
        <div class="laid grow">
          {laid.map((card, index) => (
            <PlayingCard key={index} card={faceOf(stock, card)} glossary={stock.glossary} />
          ))}
        </div>
        <button type="button" class="primary" onClick={onClose}>
          {t("好了", "Done")}
        </button>
      </footer>
    </Dialog>
  );
}

interface SuitProps {
  suits: (string | null)[];
  chosen: string | null;
  onChoose: (suit: string | null) => void;
}

export function Suits({ suits, chosen, onChoose }: SuitProps): JSX.Element {
  return (
    <div class="row suits">
      {suits.map((suit) => (
        <button key={suit} type="button" data-suit={suit} aria-pressed={suit === chosen} onClick={() => onChoose(suit)}>
          {suit ?? t("任意花色", "Any suit")}
        </button>
      ))}
    </div>
  );
}
