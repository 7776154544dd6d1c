// A room's game, on the studio's table.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Log } from "../table/Log";
import { Table } from "../table/Table";
import type { Glossary } from "../table/types";
import { t } from "../ui/language";
import { useLoaded } from "../ui/loading";
import { explain, portraitOf, request } from "./api";
import { Chat } from "./Chat";
import type { Connection } from "./connection";
import { Frame } from "./Frame";
import { Over } from "./Over";
import { Toolbar } from "./Toolbar";
import type { RoomState } from "./types";
import { Prompting, Status } from "./Waiting";
import "./game.css";

export interface GameProps {
  connection: Connection;
  room: RoomState;
  game: NonNullable<RoomState["game"]>;
  onLeave: () => void;
}

export function Game(props: GameProps): JSX.Element {
  const { connection, room, game } = props;
  const { view, discards, log, result, waiting, ask: latest } = connection.game.value;
  const { glossary, error } = useGlossary(connection, game.number);
  const ask = connection.unacknowledged.value || connection.stalled.value ? undefined : latest;
  useTitle(ask !== undefined);
  if (!view || !glossary) {
    return (
      <Frame>
        <p class="page faint">{error ? explain(error) : t("正在洗牌……", "Shuffling…")}</p>
      </Frame>
    );
  }
  const answer = (answer: number): void => ask && connection.answer({ op: "answer", ask: ask.id, answer });
  const cancel = ask?.cancel ?? undefined;
  const sitter = (seat: number): JSX.Element => {
    const person = room.people.find(({ id }) => id === game.players[seat - 1]);
    const state = person?.away ? t("托管", "bot") : person?.connected === false && t("离线", "offline");
    return (
      <span class="sitter" data-awaited={waiting?.kind !== "window" && waiting?.seats.includes(seat)}>
        {state && <i>{state}</i>}
        <bdi>{person?.name ?? t("电脑", "Bot")}</bdi>
      </span>
    );
  };
  return (
    <div class="hosted-game" data-ask={ask?.id} data-lines={log.length}>
      <Table
        view={{ ...view, discard_pile: discards }}
        glossary={glossary}
        log={log}
        portraitOf={portraitOf}
        watching={!game.players.includes(connection.you.value ?? 0)}
        result={result}
        question={ask?.question}
        openers={ask?.openers}
        onAnswer={answer}
        onCancel={cancel === undefined ? undefined : () => answer(cancel)}
        seatExtra={sitter}
        toolbar={<Toolbar {...props} />}
        status={game.over ? <Over {...props} /> : <Status {...props} />}
        promptExtra={<Prompting connection={connection} ask={ask} />}
        aside={
          <>
            <h2>{t("战报", "Log")}</h2>
            <Log lines={log} />
            <Chat connection={connection} />
          </>
        }
      />
    </div>
  );
}

/** It is asked for again with each new connection, until it has come. */
function useGlossary({ id, isOpen }: Connection, game: number): { glossary?: Glossary; error?: unknown } {
  const known = useRef<Glossary>(undefined);
  const load = (): Promise<Glossary> => request(`rooms/${id}/games/${game}/glossary`);
  const { lastGood, error } = useLoaded(load, [], { when: isOpen.value && !known.current });
  known.current = lastGood;
  return { glossary: lastGood, error };
}

/** For one who has gone to another tab. */
function useTitle(isAsked: boolean): void {
  useEffect(() => {
    const usual = document.title;
    if (isAsked) document.title = t("轮到你了", "Your move");
    return () => {
      document.title = usual;
    };
  }, [isAsked]);
}
