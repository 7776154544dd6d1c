import type { JSX } from "preact";
import { t } from "../ui/language";
import { request } from "./api";
import { Frame } from "./Frame";
import { name, tokenFor } from "./identity";
import { SettingsForm } from "./SettingsForm";
import type { Replies, Requests, Settings } from "./types";

export function NewRoom(): JSX.Element {
  return (
    <Frame>
      <SettingsForm
        heading={t("开一桌", "Make a room")}
        deed={t("创建房间", "Make the room")}
        onSubmit={make}
        onCancel={() => location.replace("#/")}
      />
    </Frame>
  );
}

async function make(settings: Settings): Promise<void> {
  const wanted: Requests["new_room"] = { name: name.peek(), settings };
  const { room, token } = await request<Replies["new_room"]>("rooms", wanted);
  tokenFor(room).value = token;
  location.replace(`#/${room}`);
}
