import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../ui/language";
import { said } from "./api";
import { Between } from "./Between";
import { Connection } from "./connection";
import { Frame } from "./Frame";
import { Game } from "./Game";

export function Room({ id }: { id: string }): JSX.Element {
  const connection = useMemo(() => new Connection(id), [id]);
  useEffect(() => connection.open(), [connection]);
  // A game that ends stays on the screen until one leaves the table.
  const [watched, setWatched] = useState<number>();
  const [room, closed] = [connection.room.value, connection.closed.value];
  const running = room?.game?.over === false ? room.game.number : undefined;
  if (running !== undefined && running !== watched) setWatched(running);
  if (closed || !room) {
    return (
      <Frame>
        <section class="welcome panel stack" role={closed ? "alert" : "status"}>
          <h1>{closed ? t("进不了这个房间", "You are not in the room") : t("正在进入房间……", "Coming in…")}</h1>
          {closed && <p>{said(closed)}</p>}
          <p class="row">
            <a class="button" href="#/">
              {t("回大厅", "To the lobby")}
            </a>
            {closed && (
              <button type="button" onClick={() => location.reload()}>
                {t("再试一次", "Try again")}
              </button>
            )}
          </p>
        </section>
        {connection.stalled.value && <Trouble connection={connection} />}
      </Frame>
    );
  }
  return (
    <>
      {room.game && room.game.number === (running ?? watched) ? (
        <Game
          key={room.game.number}
          connection={connection}
          room={room}
          game={room.game}
          onLeave={() => setWatched(undefined)}
        />
      ) : (
        <Between connection={connection} room={room} onLookBack={() => setWatched(room.game?.number)} />
      )}
      <Trouble connection={connection} />
    </>
  );
}

function Trouble({ connection }: { connection: Connection }): JSX.Element | null {
  const stalled = connection.stalled.value;
  if (connection.isOpen.value && !stalled) return null;
  return (
    <p class={stalled ? "trouble callout bad" : "trouble callout warn"} role="alert">
      {stalled
        ? said(stalled) + t("房间已暂停，能保存之后会自动继续。", " The room goes on once it can be stored.")
        : t("连接断了，正在重连……你的座位还在。", "Connecting again… Your seat is kept.")}
    </p>
  );
}
