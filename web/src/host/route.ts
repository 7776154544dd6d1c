// `#/` is the lobby, `#/new` makes a room, and `#/ROOM` is one. `#/ROOM/TOKEN` brings a seat to this browser.

import { signal } from "@preact/signals";
import { tokenFor } from "./identity";

export const place = signal(read());

addEventListener("hashchange", () => {
  place.value = read();
});

function read(): string {
  const [, room = "", token] = /^#\/(\w+)(?:\/([\w-]+))?/.exec(location.hash) ?? [];
  if (token) {
    tokenFor(room).value = token;
    // Or it would be passed on with the room's link.
    history.replaceState(null, "", `#/${room}`);
  }
  return room;
}
