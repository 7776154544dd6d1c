// A question as things to tap. Each answer has one place on the table, and whatever has no better one is a button.

import { useRef, useState } from "preact/hooks";
import type { Answer, Choosable, Player, Question } from "./types";

export type Offer = Answer & { index: number };

export type Place = "hand" | "seat" | "skills" | "tray" | "bar";

export interface Asking {
  /** Absent while someone else is asked. */
  question?: Question | null;
  /** Given a position in the question's `answers`. */
  onAnswer?: (answer: number) => void;
  /** The answers that only begin an act, and so are given at a tap, unconfirmed. */
  openers?: number[];
  /** Takes back the act that is part-made. */
  onCancel?: () => void;
  /** The answer to point out. */
  hint?: number | null;
}

export interface Answering {
  at: (place: Place) => Offer[];
  selected?: Offer;
  /** The earlier answers of the act that is being made. */
  picked: Answer[];
  /** A tap selects it, to be confirmed. */
  selecting: (offer: Offer) => Choosable;
  /** A tap gives it. */
  giving: (offer: Offer) => Choosable;
  /** For what is among the earlier answers: a tap takes the act back. */
  retracting?: Choosable;
  /** The skill whose several uses are laid out in the tray. */
  unfolded?: string;
  unfold: (skill: string) => void;
  confirm?: () => void;
  cancel?: () => void;
}

/** The bar has room for so many letters of buttons. */
const BAR_LETTERS = 12;

export function useAnswering({ question, onAnswer, openers, onCancel, hint }: Asking, own?: Player): Answering {
  // A host may send one question twice.
  const key = JSON.stringify(question ?? null);
  const [state, setState] = useState<{ key: string; index?: number; unfolded?: string }>();
  const trail = useRef<{ key: string; answer: Answer }[]>([]);
  const offers = question?.answers.map((answer, index) => ({ ...answer, index })) ?? [];
  const now = state?.key === key ? state : undefined;
  const selected = offers[now?.index ?? -1];

  // After an undo, the trail ends before the question that is asked again.
  const again = trail.current.findIndex((step) => step.key === key);
  const before = question?.continuing ? trail.current.slice(0, again < 0 ? undefined : again) : [];
  const give = (offer: Offer): void => {
    trail.current = [...before, { key, answer: offer }];
    setState(undefined);
    onAnswer?.(offer.index);
  };
  const select = (offer: Offer): void => {
    if (openers?.includes(offer.index)) give(offer);
    else setState({ ...now, key, index: offer.index === selected?.index ? undefined : offer.index });
  };
  const choosable = (offer: Offer, onChoose: (offer: Offer) => void): Choosable => ({
    answer: offer.index,
    selected: offer.index === selected?.index,
    hinted: offer.index === hint,
    onChoose: () => onChoose(offer),
  });
  const loose = offers.filter((offer) => !placeOf(offer, question, own));
  const fitsBar = loose.length <= 3 && loose.map((offer) => offer.text).join("").length <= BAR_LETTERS;
  const isHalfChosen = selected !== undefined || now?.unfolded !== undefined;
  return {
    at: (place) => offers.filter((offer) => (placeOf(offer, question, own) ?? (fitsBar ? "bar" : "tray")) === place),
    selected,
    picked: before.map((step) => step.answer),
    selecting: (offer) => choosable(offer, select),
    giving: (offer) => ({ ...choosable(offer, give), selected: undefined }),
    retracting: onCancel && { selected: true, onChoose: onCancel },
    unfolded: now?.unfolded,
    unfold: (skill) => setState({ key, unfolded: skill === now?.unfolded ? undefined : skill }),
    confirm: selected && (() => give(selected)),
    cancel: isHalfChosen ? () => setState(undefined) : question ? onCancel : undefined,
  };
}

function placeOf(answer: Answer, question?: Question | null, own?: Player): Place | undefined {
  switch (answer.kind) {
    case "pass":
    case "done":
    case "recast":
      return "bar";
    case "seat":
      return "seat";
    case "card":
      return own?.hand.some((card) => card.id === answer.card?.id) ? "hand" : "tray";
    case "unseen":
      return "tray";
    case "skill":
    case "convert":
      return own && question?.kind !== "trigger" ? "skills" : undefined;
    case "value":
      return ["general", "skill", "name"].includes(answer.of) ? "tray" : undefined;
    default:
      return undefined;
  }
}
