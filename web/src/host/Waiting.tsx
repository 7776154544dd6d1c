// Who is being waited for, and for how much longer.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../ui/language";
import type { Connection, GameSoFar } from "./connection";
import type { GameProps } from "./Game";
import type { Ask } from "./types";

/** While this browser is asked nothing. */
export function Status({ connection, room, game }: GameProps): JSX.Element {
  const { waiting, view } = connection.game.value;
  if (room.people.some(({ id, away }) => away && id === connection.you.value)) {
    return (
      <>
        <p class="asked">{t("电脑正在替你打", "A bot is playing for you")}</p>
        <button type="button" class="primary" onClick={() => connection.send({ op: "away", away: false })}>
          {t("我回来了", "I am back")}
        </button>
      </>
    );
  }
  const seat = waiting?.seats[0] ?? 0;
  const who = room.people.find(({ id }) => id === game.players[seat - 1])?.name ?? view?.players[seat - 1]?.name;
  const words = {
    seat: t(`等${who}行动……`, `Waiting for ${who}…`),
    window: t("等大家响应……", "Anyone may reply…"),
    together: t("等大家选好……", "Waiting for everyone to choose…"),
    secret: t("请稍候……", "One moment…"),
  };
  return <p class="asked faint">{waiting && words[waiting.kind]}</p>;
}

/** What goes with the prompt: why it has one answer, the buttons of a window, and the countdown. */
export function Prompting({ connection, ask }: { connection: Connection; ask?: Ask }): JSX.Element {
  const { waiting } = connection.game.value;
  const { room, isOpen, stalled } = connection;
  const hasTime = waiting && waiting.whole >= 1000 * (room.value?.settings.answer_seconds ?? 0);
  const isPresent = (seat: number): boolean =>
    room.value?.people.some(({ id, away }) => !away && id === room.value?.game?.players[seat - 1]) ?? false;
  const isCounted = waiting && (waiting.kind === "secret" || waiting.seats.some(isPresent));
  return (
    <>
      {ask && waiting?.kind === "window" && (
        <div class="prompt-buttons">
          <button type="button" onClick={() => connection.answer({ op: "skip", ask: ask.id })}>
            {t("这张牌不再问", "Not for this card")}
          </button>
          <button type="button" disabled={hasTime} onClick={() => connection.send({ op: "think" })}>
            {t("等一下", "Wait")}
          </button>
        </div>
      )}
      {ask && !ask.has_choice && ask.question.kind !== "act" && (
        <p class="no-choice faint">
          {ask.question.kind === "trigger" && `${ask.question.source} · `}
          {t("你没有别的选择，但别人不知道。", "You have no choice, but nobody else knows that.")}
        </p>
      )}
      {isCounted && isOpen.value && !stalled.value && <Countdown key={waiting.ends} waiting={waiting} />}
    </>
  );
}

function Countdown({ waiting }: { waiting: NonNullable<GameSoFar["waiting"]> }): JSX.Element {
  const remaining = (): number => Math.max(0, waiting.ends - performance.now());
  const [left, setLeft] = useState(remaining);
  useEffect(() => {
    const timer = setInterval(() => setLeft(remaining()), Math.min(1000, 50 + waiting.whole / 40));
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="countdown" role="timer" data-short={left < 5000}>
      <i style={{ scale: `${left / Math.max(1, waiting.whole)} 1` }} />
      <span>{Math.ceil(left / 1000)}</span>
    </div>
  );
}
