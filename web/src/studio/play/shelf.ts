// The last game of each pack, kept in this browser.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { t } from "../../ui/language";
import type { Origin, Position } from "./types";

const VERSION = 1;
/** Those of packs that have not been played for longer are dropped. */
const MOST_GAMES = 20;

export interface Shelved {
  version: number;
  time: number;
  origin: Origin;
  position: Position;
}

interface Shelf extends DBSchema {
  games: { key: string; value: Shelved; indexes: { time: number } };
}

let opening: Promise<IDBPDatabase<Shelf>> | undefined;

function shelf(): Promise<IDBPDatabase<Shelf>> {
  opening ??= openDB<Shelf>("sgs-games", 1, {
    upgrade: (database) => void database.createObjectStore("games").createIndex("time", "time"),
  });
  return opening;
}

export async function shelve(origin: Origin, position: Position): Promise<void> {
  const database = await shelf();
  await database.put("games", { version: VERSION, time: Date.now(), origin, position }, origin.pack);
  for (const pack of (await database.getAllKeysFromIndex("games", "time")).slice(0, -MOST_GAMES)) {
    await database.delete("games", pack);
  }
}

export async function shelved(pack: string): Promise<Shelved | undefined> {
  // A store that cannot be opened has no game, and is reported when there is one to keep.
  const found = await shelf()
    .then((database) => database.get("games", pack))
    .catch(() => undefined);
  if (found && found.version > VERSION) {
    throw new Error(t("上一局是较新版本的工坊保存的，这里打不开。", "A newer studio kept the last game."));
  }
  return found;
}
