// `#/` is the lobby, `#/new` makes a room, and `#/ROOM` is one. `#/ROOM/TOKEN` brings a seat to this browser.

import { signal } from "@preact/signals";
import { t } from "../ui/language";
import { notify } from "../ui/notices";
import { tokenFor } from "./identity";

const TOKEN_LENGTH = 32;

export const place = signal(read());

addEventListener("hashchange", () => {
  place.value = read();
});

function read(): string {
  const [, room = "", token] = /^#\/(\w+)(?:\/([\w-]+))?/.exec(location.hash) ?? [];
  if (token) {
    if (token.length === TOKEN_LENGTH) tokenFor(room).value = token;
    else notify(t("座位链接不完整，请重新复制。", "That seat's link is not whole. Copy it again."), "bad");
    // Or it would be passed on with the room's link.
    history.replaceState(null, "", `#/${room}`);
  }
  return room;
}
