// A room between games.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { t } from "../ui/language";
import { useLoaded } from "../ui/loading";
import { Archives } from "./Archives";
import { Chat } from "./Chat";
import type { Connection } from "./connection";
import { Frame } from "./Frame";
import { Invitation } from "./Invitation";
import { NameButton } from "./Naming";
import { modeTitle, offersFor } from "./offers";
import { Seats, Watchers } from "./Seats";
import { SettingsForm } from "./SettingsForm";
import type { RoomState } from "./types";

interface Props {
  connection: Connection;
  room: RoomState;
  onLookBack: () => void;
}

export function Between({ connection, room, onLookBack }: Props): JSX.Element {
  const { settings, people } = room;
  const [isSetting, setSetting] = useState(false);
  const nameOf = (id?: number | null): string | undefined => people.find((person) => person.id === id)?.name;
  const isOwner = room.owner === connection.you.value;
  const rename = (name: string): void => connection.send({ op: "rename", name });
  if (isSetting && isOwner) {
    return (
      <Frame>
        <SettingsForm
          heading={t("房间设置", "Settings")}
          deed={t("保存", "Save")}
          settings={settings}
          sitters={room.seats.map(nameOf)}
          onSubmit={(settings) => {
            connection.send({ op: "configure", settings });
            setSetting(false);
          }}
          onCancel={() => setSetting(false)}
        />
      </Frame>
    );
  }
  return (
    <Frame tools={<NameButton shown={nameOf(connection.you.value)} onRename={rename} />}>
      <div class="page between">
        <div class="stack">
          <section class="panel stack">
            <header class="row">
              <h1 class="grow">{settings.title || t("房间", "Room")}</h1>
              {isOwner && (
                <button type="button" onClick={() => setSetting(true)}>
                  <Icon name="edit" />
                  {t("设置", "Settings")}
                </button>
              )}
            </header>
            <Terms room={room} />
            <Seats connection={connection} room={room} />
            <Watchers room={room} seats={room.seats} />
            <footer class="row">
              {room.game && (
                <button type="button" onClick={onLookBack}>
                  {t("看上一局", "See the last game")}
                </button>
              )}
              {isOwner ? (
                <button type="button" class="primary begin" onClick={() => connection.send({ op: "start" })}>
                  <Icon name="play" />
                  {t("开始", "Start")}
                </button>
              ) : (
                <p class="faint">{t(`等${nameOf(room.owner)}开始……`, `Waiting for ${nameOf(room.owner)} to start…`)}</p>
              )}
            </footer>
          </section>
          {room.archives.length > 0 && (
            <section class="panel stack">
              <h2>{t("录像与标记", "Replays and flags")}</h2>
              <Archives room={connection.id} archives={room.archives} />
            </section>
          )}
        </div>
        <div class="stack">
          <section class="panel stack">
            <h2>{t("邀请朋友", "Invite friends")}</h2>
            <Invitation room={connection.id} />
          </section>
          <section class="panel stack">
            <h2>{t("聊天", "Chat")}</h2>
            <Chat connection={connection} />
          </section>
        </div>
      </div>
    </Frame>
  );
}

function Terms({ room: { settings } }: { room: RoomState }): JSX.Element {
  const { mode, players, options, packs, answer_seconds } = settings;
  const offers = useLoaded(() => offersFor({ mode, players, options }), [mode, players, `${options}`]).lastGood;
  const inPlay = offers?.packs.filter((pack) => (packs.length > 0 ? packs.includes(pack.name) : pack.usual)) ?? [];
  const worded = (option: string): string => option.replace(/^ban=/, t("禁", "no ")).replace(/=true$/, "");
  return (
    <p class="row">
      <span class="chip warn">{modeTitle(offers, mode)}</span>
      <span class="chip">{t(`${players} 人`, `${players} players`)}</span>
      <span class="chip">{t(`限时 ${answer_seconds} 秒`, `${answer_seconds} s to answer`)}</span>
      {[...(offers?.generals.length ? inPlay.map((pack) => pack.title) : []), ...options.map(worded)].map((term) => (
        <span key={term} class="chip">
          {term}
        </span>
      ))}
    </p>
  );
}
