// Making something happen with no card, to set a skill off.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TrialHappening } from "../../../generated/replies";
import type { TrialMove } from "../../../generated/requests";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";

interface Props {
  happenings: TrialHappening[];
  /** What each seat is called. */
  names: string[];
  onMove: (move: TrialMove) => void;
  onClose: () => void;
}

export function SetOffDialog({ happenings, names, onMove, onClose }: Props): JSX.Element {
  const seats = names.slice(0, happenings[0]?.seats);
  const [who, setWho] = useState(0);
  const [whom, setWhom] = useState(Math.min(1, seats.length - 1));
  const row = (label: string, chosen: number, choose: (seat: number) => void): JSX.Element => (
    <fieldset class="row seat-choice">
      <legend class="faint">{label}</legend>
      {seats.map((name, seat) => (
        <button key={name} type="button" aria-pressed={seat === chosen} onClick={() => choose(seat)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
  const button = ({ code, words }: TrialHappening, [a, b]: [number, number]): JSX.Element => (
    <button key={`${code} ${a}`} type="button" onClick={() => onMove({ happening: code, seats: [a, b] })}>
      {words.replaceAll("{a}", names[a] ?? "").replaceAll("{b}", names[b] ?? "")}
    </button>
  );
  return (
    <Dialog title={t("直接让一件事发生", "Make something happen")} onClose={onClose}>
      <p class="faint">
        {t("不用出牌，直接引出技能的时机。", "It takes no card, and brings on the moment that a skill waits for.")}
      </p>
      {row(t("谁", "Who"), who, setWho)}
      {row(t("对方", "The other"), whom, setWhom)}
      <div class="happenings scrolls">
        {happenings.flatMap((happening) => [
          button(happening, [who, whom]),
          happening.words.includes("{b}") && who !== whom && button(happening, [whom, who]),
        ])}
      </div>
    </Dialog>
  );
}
