import type { JSX } from "preact";
import { nameIn } from "../table/reading";
import { Icon } from "../ui/Icon";
import { t } from "../ui/language";
import { portraitOf } from "./api";
import type { Connection } from "./connection";
import type { RoomState } from "./types";

export function Seats({ connection, room }: { connection: Connection; room: RoomState }): JSX.Element {
  const [you, { promise }] = [connection.you.value, room.settings];
  return (
    <ol class="chairs-to-take">
      {room.seats.map((id, index) => {
        const [seat, person] = [index + 1, room.people.find((person) => person.id === id)];
        const promised = promise?.seat === seat ? promise.general.split("/").map(nameIn) : [];
        const art = promised[0] && portraitOf(promised[0]);
        return (
          <li
            key={seat}
            data-taken={person !== undefined}
            data-yours={id === you}
            data-gone={person?.connected === false}
          >
            <small>
              {t(`${seat}号位`, `Seat ${seat}`)}
              {person && id === room.owner && t(" · 房主", " · owner")}
              {person?.connected === false && t(" · 离线", " · offline")}
            </small>
            <span class="medal" aria-hidden="true">
              {art ? <img src={art} alt="" /> : person ? [...person.name][0] : <Icon name="robot" />}
            </span>
            <b>{person?.name ?? t("电脑", "A bot")}</b>
            {promised.length > 0 && <span class="chip warn">{promised.join(" / ")}</span>}
            {!person && (
              <button type="button" onClick={() => connection.send({ op: "sit", seat })}>
                {t("坐这里", "Sit here")}
              </button>
            )}
            {person && (id === you || room.owner === you) && (
              <button type="button" onClick={() => connection.send({ op: "vacate", seat })}>
                {id === you ? t("改为观战", "Watch") : t("请离座位", "Unseat")}
              </button>
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function Watchers({ room, seats }: { room: RoomState; seats: (number | null)[] }): JSX.Element | null {
  const names = room.people.filter(({ id, connected }) => connected && !seats.includes(id)).map(({ name }) => name);
  return names.length > 0 ? (
    <p class="faint">{t(`观战：${names.join("、")}`, `Watching: ${names.join(", ")}`)}</p>
  ) : null;
}
