// Earlier states of a pack.

import { signal } from "@preact/signals";
import type { Files } from "../../core/core";
import { t } from "../../ui/language";
import { notify } from "../../ui/notices";
import { files, packId } from "../work";
import { changedPaths, newId } from "./contents";
import { dropUnusedPictures, reading, toEntries, toFiles, type VersionRecord, type Writing, writing } from "./database";
import { surplus } from "./thinning";

export interface Version extends Omit<VersionRecord, "files"> {
  read: () => Promise<Files>;
}

/** While the author types, a version is kept this often. */
const INTERVAL = 2 * 60_000;
/** An edit that takes away this many characters at once may be a slip. */
const LARGE_CUT = 80;

/** Goes up whenever this tab keeps or drops one. */
export const versionsChanged = signal(0);

/** Those that the store would not take. They last as long as the page. */
let unstored: Version[] = [];
const lastKept = new Map<string, number>();

/** Keeps the open pack as it is at this call. `label` says what is about to happen. It never fails. */
export async function keepVersion(label: string, pinned = false): Promise<void> {
  const [pack, kept] = [packId.peek(), files.peek()];
  if (await keepVersionOf(pack, kept, label, pinned)) return;
  notify(
    t(
      "这个历史版本存不进浏览器，只能保留到本页关闭。",
      "The browser would not store this version, so it lasts only until this page is closed.",
    ),
    "bad",
  );
}

/** False if it could be kept only in memory. */
export async function keepVersionOf(pack: string, kept: Files, label: string, pinned: boolean): Promise<boolean> {
  lastKept.set(pack, Date.now());
  try {
    await writing((stores) => storeVersion(stores, pack, kept, label, pinned));
    return true;
  } catch {
    unstored.push({ id: newId(), pack, time: Date.now(), label, pinned, read: async () => kept });
    return false;
  } finally {
    versionsChanged.value = versionsChanged.peek() + 1;
  }
}

/** Keeps what was there before an edit, if it is time to, or if the edit took much away. */
export function keepBeforeEdit(pack: string, old: Files, now: Files): void {
  const isCut = (path: string): boolean => {
    const [before, after] = [old.get(path), now.get(path)];
    if (typeof before === "string" && typeof after === "string") return before.length - after.length >= LARGE_CUT;
    return before !== undefined;
  };
  const isDue = Date.now() - (lastKept.get(pack) ?? 0) >= INTERVAL;
  if (old.size > 0 && (isDue || changedPaths(old, now).some(isCut))) void keepVersionOf(pack, old, "", false);
}

export async function storeVersion(
  stores: Writing,
  pack: string,
  kept: Files,
  label: string,
  pinned: boolean,
): Promise<void> {
  const versions = stores.objectStore("versions");
  const earlier = (await versions.index("pack").getAll(pack)).sort((a, b) => a.time - b.time);
  const [entries, last] = [await toEntries(stores, pack, kept), earlier.at(-1)];
  const repeats = last && JSON.stringify(last.files) === JSON.stringify(entries);
  if (repeats && (!label || (label === last.label && pinned === last.pinned))) return;
  const id = repeats && !last.label ? last.id : newId();
  const time = Math.max(Date.now(), (last?.time ?? 0) + 1);
  await versions.put({ id, pack, time, label, pinned, files: entries });
  for (const version of surplus(earlier, time)) await versions.delete(version.id);
  await dropUnusedPictures(stores, pack);
}

/** The newest first. */
export async function versionsOf(pack: string): Promise<Version[]> {
  const records = await reading((stores) => stores.objectStore("versions").index("pack").getAll(pack)).catch(() => []);
  const stored = records.map(({ files: entries, ...version }) => ({
    ...version,
    read: () => reading((stores) => toFiles(stores, pack, entries, files.peek())),
  }));
  return [...stored, ...unstored.filter((version) => version.pack === pack)].sort((a, b) => b.time - a.time);
}

export async function dropVersion({ id, pack }: Version): Promise<void> {
  if (unstored.some((version) => version.id === id)) {
    unstored = unstored.filter((version) => version.id !== id);
  } else {
    await writing(async (stores) => {
      await stores.objectStore("versions").delete(id);
      await dropUnusedPictures(stores, pack);
    });
  }
  versionsChanged.value += 1;
}
