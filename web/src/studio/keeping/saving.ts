// Keeps the open pack and the browser's store in step, both ways.
//
// Invariant: a tab never writes its files over the stored ones. It merges, inside one transaction, from the state that
// it last saw there. Until that has succeeded it holds on to the pack, even one that is no longer open.

import { batch, effect, signal } from "@preact/signals";
import type { Files } from "../../core/core";
import { t } from "../../ui/language";
import { note } from "../../ui/notes";
import { change, files, open } from "../work";
import { changedPaths, sameFiles } from "./contents";
import { reading, toEntries, toFiles, writing } from "./database";
import { merge } from "./merge";
import { keepBeforeEdit, keepVersionOf, storeVersion } from "./versions";

export interface Held {
  id: string;
  name: string;
  files: Files;
  /** What the store had when this tab last looked. */
  stored: Files;
  /** What is being written now. */
  sending?: Files;
  /** Whether it is held even when it is saved and another is open. */
  isKept?: boolean;
}

export const packName = signal("");
export const isSaving = signal(false);
/** Why there is work that is not stored. */
export const storeFailure = signal<Error | undefined>(undefined);
/** The files in which an edit of the author's gave way to another, until they have seen that. */
export const collision = signal<{ pack: string; paths: string[] } | undefined>(undefined);
/** Goes up whenever any tab changes any pack. */
export const packsChanged = signal(0);

export const held = new Map<string, Held>();

const otherTabs = new BroadcastChannel("sgs-studio");
let current: Held | undefined;
let round: Promise<void> = Promise.resolve();
let isRoundWaiting = false;
let hasAskedToPersist = false;

effect(() => {
  const now = files.value;
  if (!current || current.files === now) return;
  const old = current.files;
  current.files = now;
  void save();
  keepBeforeEdit(current.id, old, now);
  askToPersist();
});

otherTabs.addEventListener("message", () => {
  packsChanged.value += 1;
  void save();
});

// A tab that was frozen has missed the messages.
document.addEventListener("visibilitychange", () => void save());

/** Otherwise a browser that is short of room may clear the store. Some ask the author, so it waits for an edit. */
function askToPersist(): void {
  if (!hasAskedToPersist) navigator.storage?.persist().catch(() => {});
  hasAskedToPersist = true;
}

export function announce(): void {
  packsChanged.value = packsChanged.peek() + 1;
  otherTabs.postMessage(null);
}

export function isUnsaved(pack: Held): boolean {
  return !sameFiles(pack.stored, pack.files);
}

export function show(pack: Held): void {
  current = pack;
  held.set(pack.id, pack);
  note("sessionStorage", "pack", pack.id);
  note("localStorage", "pack", pack.id);
  batch(() => {
    open(pack.id, pack.files);
    packName.value = pack.name;
  });
  void save();
}

/** Stores every edit so far, and takes in those of other tabs. A failure is left in `storeFailure`. */
export function save(): Promise<void> {
  if ([...held.values()].some(isUnsaved)) isSaving.value = true;
  if (isRoundWaiting) return round;
  isRoundWaiting = true;
  round = round.then(async () => {
    isRoundWaiting = false;
    let failure: Error | undefined;
    for (const pack of [...held.values()]) {
      try {
        await exchange(pack);
        if (pack !== current && !pack.isKept && !isUnsaved(pack)) held.delete(pack.id);
      } catch (error) {
        if (isUnsaved(pack)) failure = error instanceof Error ? error : new Error(String(error));
      }
    }
    batch(() => {
      storeFailure.value = failure;
      isSaving.value = isRoundWaiting && [...held.values()].some(isUnsaved);
    });
  });
  return round;
}

async function exchange(pack: Held): Promise<void> {
  const mine = pack.files;
  pack.sending = mine;
  const now = isUnsaved(pack) ? await store(pack, mine) : await load(pack.id, mine);
  if (!now) return;
  pack.stored = now.files;
  pack.name = now.name;
  if (pack === current) packName.value = now.name;
  takeIn(pack, mine, now.files);
}

export function load(id: string, known?: Files): Promise<Held | undefined> {
  return reading(async (stores) => {
    const record = await stores.objectStore("packs").get(id);
    const stored = record && (await toFiles(stores, id, record.files, known));
    return record && stored && { id, name: record.name, files: stored, stored };
  });
}

/** `mine` was edited from `stored`. Gives what the store holds afterwards. */
export async function store(
  { id, name, stored }: Pick<Held, "id" | "name" | "stored">,
  mine: Files,
): Promise<{ name: string; files: Files }> {
  const result = await writing(async (stores) => {
    const record = await stores.objectStore("packs").get(id);
    const merged = merge(stored, mine, record ? await toFiles(stores, id, record.files, mine) : stored);
    const entries = await toEntries(stores, id, merged.files);
    await stores.objectStore("packs").put({ id, name: record?.name ?? name, edited: Date.now(), files: entries });
    if (merged.collided.length > 0) await storeVersion(stores, id, mine, collisionLabel(), true);
    return { name: record?.name ?? name, ...merged };
  });
  if (result.collided.length > 0) collision.value = { pack: id, paths: result.collided };
  announce();
  return result;
}

/** Applies what another writer made of `base`, keeping what has been typed since. */
export function takeIn(pack: Held, base: Files, theirs: Files): void {
  const mine = pack.files;
  const merged = merge(base, mine, theirs);
  if (merged.collided.length > 0) {
    const paths = merged.collided;
    void keepVersionOf(pack.id, mine, collisionLabel(), true).then(() => {
      collision.value = { pack: pack.id, paths };
    });
  }
  const paths = changedPaths(mine, merged.files);
  if (paths.length === 0) return;
  batch(() => {
    if (pack === current) change(Object.fromEntries(paths.map((path) => [path, merged.files.get(path) ?? null])));
    pack.files = pack === current ? files.peek() : merged.files;
  });
  if (isUnsaved(pack)) void save();
}

function collisionLabel(): string {
  return t("冲突时你的写法", "Yours, when edits collided");
}
