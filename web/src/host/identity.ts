// Who this browser is: a name, and for each room the token that its seat belongs to.

import type { Signal } from "@preact/signals";
import { preference } from "../ui/preferences";

export const name = preference<string>("host.name", "");

const tokens = new Map<string, Signal<string>>();

/** Empty until the room has given one. */
export function tokenFor(room: string): Signal<string> {
  const token = tokens.get(room) ?? preference<string>(`host.room.${room}`, "");
  tokens.set(room, token);
  return token;
}
