// The author's packs: listing, making, naming and deleting them.

import type { Files } from "../../core/core";
import { t } from "../../ui/language";
import { packId } from "../work";
import { newId, withFile } from "./contents";
import { dropUnusedPictures, type PackRecord, reading, writing } from "./database";
import { errand, filesOf } from "./errand";
import { folderPack, isFolderCopy } from "./folder";
import { announce, type Held, held, isUnsaved, load, save, show, takeIn } from "./saving";
import { DAY } from "./thinning";

export const DAYS_IN_BIN = 30;
export const MAX_NAME = 40;

const FIRST = "first";

export interface Listed extends Omit<PackRecord, "files"> {
  fileCount: number;
}

/** The last edited first. Those that the store would not take are among them. */
export async function listPacks(): Promise<Listed[]> {
  const records = await reading((stores) => stores.objectStore("packs").getAll()).catch(() => []);
  const stored = records.map(({ files, ...pack }) => ({ ...pack, fileCount: files.length }));
  const unstored = [...held.values()].filter(({ id }) => !stored.some((pack) => pack.id === id));
  const rest = unstored.map(({ id, name, files }) => ({ id, name, edited: Date.now(), fileCount: files.size }));
  return [...stored, ...rest].sort((a, b) => b.edited - a.edited);
}

export async function packOf(id: string): Promise<Held> {
  const pack = held.get(id) ?? (await load(id));
  if (pack) return pack;
  throw new Error(t("这个扩展包已经在别的标签页里删除了。", "This pack has been deleted in another tab."));
}

export async function openPack(id: string): Promise<void> {
  show(await packOf(id));
}

/** As a new pack, under a name that no other has. */
export async function addPack(name: string, files: Files, id = newId()): Promise<Held> {
  const pack = { id, name: await freeName(name), files, stored: new Map() };
  held.set(id, pack);
  await save();
  return pack;
}

export async function freeName(wanted: string): Promise<string> {
  const taken = new Set((await listPacks()).filter((pack) => !pack.deleted).map((pack) => pack.name));
  const stem = [...wanted.trim()].slice(0, MAX_NAME).join("") || usualName();
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
  return name;
}

export function usualName(): string {
  return t("我的扩展", "My pack");
}

export async function startPack(name: string): Promise<void> {
  show(await addPack(name, await starter(name)));
}

/** Two tabs that are both on their first visit make the same one. */
export async function startFirstPack(): Promise<void> {
  const files = await starter(usualName());
  const isFirst = await reading((stores) => stores.objectStore("packs").getAll()).then(
    (packs) => packs.every((pack) => pack.id !== FIRST || !pack.deleted),
    () => false,
  );
  show((isFirst && (await load(FIRST))) || (await addPack(usualName(), files, isFirst ? FIRST : undefined)));
}

async function starter(name: string): Promise<Files> {
  return filesOf((await errand(new Map(), "starter_pack", { name })).files);
}

export async function duplicatePack(id: string): Promise<void> {
  const { name, files } = await packOf(id);
  await addPack(t(`${name} 副本`, `${name} copy`), files);
}

/** Its manifest too, which is what a table and the command line call it by. */
export async function renamePack(id: string, name: string): Promise<void> {
  const pack = await packOf(id);
  pack.name = name;
  if (pack.stored.size > 0) await update(id, { name });
  await save();
  const before = pack.files;
  const manifest = await errand(before, "renamed_manifest", { name });
  if (!manifest || !("text" in manifest)) return;
  const now = await packOf(id);
  held.set(id, now);
  takeIn(now, before, withFile(before, manifest.path, manifest.text));
  await save();
}

/** If it is the open one, another is opened first. */
export async function binPack(id: string): Promise<void> {
  if (id === packId.peek()) {
    const other = (await listPacks()).find((pack) => pack.id !== id && !pack.deleted && !isOtherFolders(pack.id));
    await (other ? openPack(other.id) : startPack(usualName()));
  }
  await save();
  const pack = held.get(id);
  if (pack && isUnsaved(pack)) {
    throw new Error(
      t("它还有没保存的修改，放进回收站就找不回来了。", "It has unsaved edits, which the bin could not keep."),
    );
  }
  await update(id, { deleted: Date.now() });
}

function isOtherFolders(id: string): boolean {
  return isFolderCopy(id) && id !== folderPack;
}

export function unbinPack(id: string): Promise<void> {
  return update(id, { deleted: undefined });
}

async function update(id: string, changes: Partial<PackRecord>): Promise<void> {
  await writing(async (stores) => {
    const record = await stores.objectStore("packs").get(id);
    if (record) await stores.objectStore("packs").put({ ...record, ...changes });
  });
  announce();
}

/** With its versions and pictures, unless another tab has taken it out of the bin. */
export async function destroyPack(id: string): Promise<void> {
  await writing(async (stores) => {
    if (!(await stores.objectStore("packs").get(id))?.deleted) return;
    const versions = stores.objectStore("versions");
    for (const key of await versions.index("pack").getAllKeys(id)) await versions.delete(key);
    await stores.objectStore("packs").delete(id);
    await stores.objectStore("folders").delete(id);
    await dropUnusedPictures(stores, id);
  });
  announce();
  // There may be room now for what did not fit.
  await save();
}

export async function emptyOldBin(): Promise<void> {
  for (const { id, deleted } of await listPacks()) {
    if (deleted && Date.now() - deleted > DAYS_IN_BIN * DAY) await destroyPack(id);
  }
}
