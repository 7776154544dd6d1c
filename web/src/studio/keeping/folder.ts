// Keeps a pack in step with the folder that `sgs studio` serves.
//
// Invariant: it is a pack of the browser's like any other, so its edits are stored there first, and wait there for as
// long as the folder cannot be written. The folder is merged with, from what both last held, and never written over.

import { batch, effect, signal } from "@preact/signals";
import type { Files } from "../../core/core";
import { t } from "../../ui/language";
import { describe } from "../report";
import { borrowed, change, files, packId } from "../work";
import { changedPaths, same, sameFiles, withFile } from "./contents";
import { reading, toEntries, toFiles, writing } from "./database";
import { folderId, isAsKnown, type Listing, list, Overtaken, read, takeToken, Unreachable, write } from "./disk";
import { type Held, held, load, save, storeFailure, takeIn } from "./saving";
import { keepVersionOf } from "./versions";

const PAUSE = 150;
const POLL = 1000;

export const folderPack = folderId && `folder-${folderId}`;
export const folderPlace = signal("");
export const isFolderBehind = signal(false);
export const folderFailure = signal<string | undefined>(undefined);
export const unreadFiles = signal<string[]>([]);

const neighbours = signal<Files>(new Map());

interface Agreement {
  agreed: Files;
  /** Any of these may have been written, by a page that closed before it heard so. */
  sending: Files;
}

/** Stands in for the stored one, for as long as the store is behind. */
let unstored: Agreement | undefined;
/** In case the store stops answering. */
let lastStored: Agreement | undefined;
/** The pack, when the folder was last seen to hold just that. */
let settled: Files | undefined;
let isRunning = false;
let isDue = false;

export function isFolderCopy(id: string): boolean {
  return id.startsWith("folder-");
}

/** Absent if the folder cannot be reached, and the browser has no copy of it. */
export async function connectFolder(id: string): Promise<Held | undefined> {
  takeToken();
  const copy = held.get(id) ?? (await load(id).catch(() => undefined));
  const pack: Held = copy ?? { id, name: "", files: new Map(), stored: new Map() };
  // An empty pack is no reason to empty the folder.
  if (!copy) unstored = { agreed: pack.files, sending: pack.files };
  pack.isKept = true;
  held.set(id, pack);
  await sync(pack);
  if (!copy && !settled) {
    held.delete(id);
    addEventListener("hashchange", () => void (location.hash.startsWith("#token=") && location.reload()));
    return undefined;
  }
  follow(pack);
  return pack;
}

function follow(pack: Held): void {
  effect(() => {
    if (packId.value !== pack.id || files.value === settled) return;
    isFolderBehind.value = true;
    syncSoon(pack);
  });
  effect(() => {
    const isOpen = packId.value === pack.id;
    borrowed.value = isOpen ? neighbours.value : new Map();
    // The views look again only when the files are new.
    if (isOpen && neighbours.value.size > 0) change({});
  });
  setInterval(() => void ((!document.hidden || pack.files !== settled) && sync(pack)), POLL);
  addEventListener("hashchange", takeToken);
}

async function sync(pack: Held): Promise<void> {
  if (isRunning) return;
  isRunning = true;
  let failure: string | undefined;
  try {
    await navigator.locks.request(pack.id, () => exchange(pack)).catch(unlocked(pack));
  } catch (error) {
    if (!(error instanceof Overtaken)) failure = describe(error);
    settled = undefined;
  }
  isRunning = false;
  batch(() => {
    folderFailure.value = failure;
    isFolderBehind.value = pack.files !== settled;
  });
  if (!failure && settled && pack.files !== settled) syncSoon(pack);
}

function syncSoon(pack: Held): void {
  if (isDue) return;
  isDue = true;
  setTimeout(() => {
    isDue = false;
    void sync(pack);
  }, PAUSE);
}

/** A browser that refuses a site its store refuses it locks too, and then its tabs share nothing. */
function unlocked(pack: Held): (error: unknown) => Promise<void> {
  return (error) =>
    error instanceof DOMException && error.name === "SecurityError" ? exchange(pack) : Promise.reject(error);
}

async function exchange(pack: Held): Promise<void> {
  const listing = await list();
  describeFolder(pack, listing);
  if (pack.files === settled && isAsKnown(listing)) return;
  let onDisk = await read(listing);
  await save();
  const base = lastAgreed(unstored ?? (await storedAgreement(pack)), onDisk);
  if (changedPaths(base, onDisk).some((path) => !same(pack.files.get(path), onDisk.get(path)))) {
    const before = pack.files;
    if (before.size > 0)
      void keepVersionOf(pack.id, before, t("读入文件夹的改动之前", "Before the folder changed"), false);
    takeIn(pack, base, onDisk);
  }
  const mine = pack.files;
  await agree(pack, { agreed: onDisk, sending: mine });
  const failures: unknown[] = [];
  // Removals come last, but for a name that has only changed its case, since a folder cannot hold both.
  const names = new Set([...mine.keys()].map((path) => path.toLowerCase()));
  const turn = (path: string): number => (mine.has(path) ? 1 : names.has(path.toLowerCase()) ? 0 : 2);
  const changed = changedPaths(onDisk, mine).sort((a, b) => turn(a) - turn(b));
  for (const path of changed) {
    // A file that was renamed must not go before its new name is there.
    if (!mine.has(path) && failures.some((failure) => !(failure instanceof Overtaken))) break;
    try {
      await write(path, mine.get(path));
      onDisk = withFile(onDisk, path, mine.get(path));
    } catch (error) {
      if (error instanceof Unreachable) throw error;
      failures.push(error);
    }
  }
  if (changed.length > 0) await agree(pack, { agreed: onDisk, sending: onDisk });
  if (failures.length > 0) throw failures.find((failure) => !(failure instanceof Overtaken)) ?? failures[0];
  settled = mine;
}

function describeFolder(pack: Held, listing: Listing): void {
  pack.name ||= listing.name;
  folderPlace.value = listing.place;
  if (listing.unread.join() !== unreadFiles.peek().join()) unreadFiles.value = listing.unread;
  const now = new Map(listing.borrowed);
  if (!sameFiles(now, neighbours.peek())) neighbours.value = now;
}

function lastAgreed({ agreed, sending }: Agreement, onDisk: Files): Files {
  const arrived = changedPaths(agreed, sending).filter((path) => same(sending.get(path), onDisk.get(path)));
  return arrived.reduce((base, path) => withFile(base, path, onDisk.get(path)), agreed);
}

/** With none, the pack is taken to have no edits of its own. */
async function storedAgreement({ id, files: known }: Held): Promise<Agreement> {
  const stored = await reading(async (stores) => {
    const record = await stores.objectStore("folders").get(id);
    if (!record) return undefined;
    const agreed = await toFiles(stores, id, record.agreed, known);
    return { agreed, sending: await toFiles(stores, id, record.sending, known) };
  }).catch(() => undefined);
  return stored ?? lastStored ?? { agreed: known, sending: known };
}

/** It is stored only after the pack is. Beside an older pack it would make that look like a new edit. */
async function agree(pack: Held, agreement: Agreement): Promise<void> {
  unstored = agreement;
  await save();
  if (storeFailure.peek()) return;
  try {
    await writing(async (stores) => {
      const agreed = await toEntries(stores, pack.id, agreement.agreed);
      const sending = await toEntries(stores, pack.id, agreement.sending);
      await stores.objectStore("folders").put({ pack: pack.id, agreed, sending });
    });
    [unstored, lastStored] = [undefined, agreement];
  } catch {
    // The pack itself is stored, and the next round tries again.
  }
}
