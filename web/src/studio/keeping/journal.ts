// Edits that are still on their way to the store when the page goes.
//
// A transaction does not outlive its page, so they are noted in `localStorage`, which is written at once, and the next
// page to open merges them in.

import { effect } from "@preact/signals";
import { keysUnder, note, recallJson } from "../../ui/notes";
import { changedPaths, newId, withFile } from "./contents";
import { held, isSaving, isUnsaved, load, store, storeFailure } from "./saving";

const PREFIX = "unsaved.1.";

/** Null is no file. `sending` may have reached the store or not. */
type Edit = [path: string, stored: string | null, sending: string | null, mine: string | null];

interface Entry {
  id: string;
  name: string;
  edits: Edit[];
}

const key = PREFIX + newId();
let isNoted = false;

/** False if something unsaved could not be noted, as a picture cannot. */
function noteUnsaved(): boolean {
  let isWhole = true;
  const entries = [...held.values()].filter(isUnsaved).map(({ id, name, stored, sending = stored, files }): Entry => {
    const all = changedPaths(stored, files).map((path) => [
      path,
      ...[stored, sending, files].map((state) => state.get(path) ?? null),
    ]);
    const edits = all.filter((edit): edit is Edit => !edit.some((part) => part instanceof Uint8Array));
    isWhole &&= edits.length === all.length;
    return { id, name, edits };
  });
  isNoted = entries.length > 0;
  return note("localStorage", key, isNoted ? JSON.stringify(entries) : undefined) ? isWhole : !isNoted;
}

addEventListener("pagehide", noteUnsaved);
document.addEventListener("visibilitychange", noteUnsaved);
addEventListener("beforeunload", (event) => {
  if (!noteUnsaved() || storeFailure.peek()) event.preventDefault();
});

effect(() => {
  const [failure, isBusy] = [storeFailure.value, isSaving.value];
  if (!isBusy && (isNoted || failure)) noteUnsaved();
});

/** What the store still will not take is held by this tab instead. */
export async function recoverUnsaved(): Promise<void> {
  for (const found of keysUnder("localStorage", PREFIX)) {
    for (const entry of recallJson<Entry[]>("localStorage", found) ?? []) await recover(entry);
    note("localStorage", found, undefined);
  }
  noteUnsaved();
}

async function recover({ id, name, edits }: Entry): Promise<void> {
  // Of a pack that was never stored, the note has all the text.
  const isNew = edits.every(([, before]) => before === null);
  const found = held.get(id) ?? (await load(id).catch((error) => (isNew ? undefined : Promise.reject(error))));
  const present = found?.files ?? new Map();
  let [stored, files] = [present, present];
  for (const [path, before, sending, mine] of edits) {
    const hasArrived = (present.get(path) ?? null) === sending;
    stored = withFile(stored, path, (hasArrived ? sending : before) ?? undefined);
    files = withFile(files, path, mine ?? undefined);
  }
  const pack = { id, name, stored, files };
  if (isUnsaved(pack)) await store(pack, files).catch(() => held.set(id, pack));
}
