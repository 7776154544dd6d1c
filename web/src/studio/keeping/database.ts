// What this browser stores. `tests/stored` has a sample, which every later release has to open.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { Files } from "../../core/core";
import { fingerprint } from "./contents";

const FORMAT_VERSION = 1;

/** Text is kept in place, and a picture once for its pack, however many versions have it. */
export type Entries = [path: string, content: string | { picture: string }][];

export interface PackRecord {
  id: string;
  name: string;
  edited: number;
  files: Entries;
  /** When it was put in the bin. */
  deleted?: number;
}

export interface VersionRecord {
  id: string;
  pack: string;
  time: number;
  /** Empty for one that was kept only because time had passed. */
  label: string;
  /** Never thinned out. */
  pinned: boolean;
  files: Entries;
}

/** For a pack that `sgs studio` serves: what its folder last held, and what was on its way there. */
export interface FolderRecord {
  pack: string;
  agreed: Entries;
  sending: Entries;
}

interface Schema extends DBSchema {
  packs: { key: string; value: PackRecord };
  versions: { key: string; value: VersionRecord; indexes: { pack: string } };
  folders: { key: string; value: FolderRecord };
  pictures: { key: [string, string]; value: { pack: string; id: string; bytes: Uint8Array } };
}

const STORES = ["packs", "versions", "folders", "pictures"] as const;

export type Reading = IDBPTransaction<Schema, typeof STORES, "readonly" | "readwrite">;
export type Writing = IDBPTransaction<Schema, typeof STORES, "readwrite">;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function connect(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    void connection?.then((database) => database.close());
    connection = undefined;
  };
  connection ??= openDB<Schema>("sgs-studio", FORMAT_VERSION, {
    upgrade(database) {
      database.createObjectStore("packs", { keyPath: "id" });
      database.createObjectStore("versions", { keyPath: "id" }).createIndex("pack", "pack");
      database.createObjectStore("folders", { keyPath: "pack" });
      database.createObjectStore("pictures", { keyPath: ["pack", "id"] });
    },
    blocking: forget,
    terminated: forget,
  }).catch((error: unknown) => {
    connection = undefined;
    throw error;
  });
  return connection;
}

export async function reading<T>(job: (stores: Reading) => Promise<T>): Promise<T> {
  const stores = (await connect()).transaction(STORES, "readonly");
  return (await Promise.all([job(stores), stores.done]))[0];
}

/** All of it is stored, or none. */
export async function writing<T>(job: (stores: Writing) => Promise<T>): Promise<T> {
  const stores = (await connect()).transaction(STORES, "readwrite");
  const [result, done] = await Promise.allSettled([
    job(stores).catch((error: unknown) => {
      if (!stores.error) stores.abort();
      throw error;
    }),
    stores.done,
  ]);
  if (result.status === "rejected") throw stores.error ?? result.reason;
  if (done.status === "rejected") throw done.reason;
  return result.value;
}

export async function toEntries(stores: Writing, pack: string, files: Files): Promise<Entries> {
  const [pictures, entries] = [stores.objectStore("pictures"), [] as Entries];
  for (const [path, content] of files) {
    if (typeof content === "string") {
      entries.push([path, content]);
      continue;
    }
    const id = fingerprint(content);
    if (!(await pictures.getKey([pack, id]))) await pictures.put({ pack, id, bytes: content });
    entries.push([path, { picture: id }]);
  }
  return entries;
}

/** Pictures that are among the `known` files are not read again. */
export async function toFiles(stores: Reading, pack: string, entries: Entries, known?: Files): Promise<Files> {
  const inHand = [...(known?.values() ?? [])].filter((content) => typeof content !== "string");
  const pictures = new Map(inHand.map((bytes) => [fingerprint(bytes), bytes]));
  const files = new Map<string, string | Uint8Array>();
  for (const [path, entry] of entries) {
    const content =
      typeof entry === "string"
        ? entry
        : (pictures.get(entry.picture) ?? (await stores.objectStore("pictures").get([pack, entry.picture]))?.bytes);
    if (content !== undefined) files.set(path, content);
  }
  return files;
}

export async function dropUnusedPictures(stores: Writing, pack: string): Promise<void> {
  const folder = await stores.objectStore("folders").get(pack);
  const versions = await stores.objectStore("versions").index("pack").getAll(pack);
  const present = await stores.objectStore("packs").get(pack);
  const lists = [present?.files, folder?.agreed, folder?.sending, ...versions.map((version) => version.files)];
  const entries = lists.flatMap((list) => list ?? []);
  const used = new Set(entries.flatMap(([, entry]) => (typeof entry === "string" ? [] : [entry.picture])));
  const pictures = stores.objectStore("pictures");
  for (const key of await pictures.getAllKeys(IDBKeyRange.bound([pack], [pack, []]))) {
    if (!used.has(key[1])) await pictures.delete(key);
  }
}
