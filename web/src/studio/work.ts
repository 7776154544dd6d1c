// The pack that is open. Every view reads and changes it here, and `keeping` stores it.

import { batch, computed, effect, signal } from "@preact/signals";
import { Core, type Files } from "../core/core";
import { note, recall } from "../ui/notes";

const current = signal<Files>(new Map());

export const files = computed(() => current.value);

/** The sources of packs outside its folder that it depends on. They are compiled with it, and never edited. */
export const borrowed = signal<Files>(new Map());

export const filesToCompile = computed<Files>(() =>
  borrowed.value.size === 0 ? current.value : new Map([...borrowed.value, ...current.value]),
);

/** Differs for each pack that is opened, so that a view can forget what it knew of the last. */
export const packId = signal("");

/** The general that the author is working on, as the source names it. The other views start from it. */
export const general = signal<string | undefined>(undefined);

effect(() => {
  if (general.value) note("localStorage", `general.${packId.value}`, general.value);
});

/** For the jobs that follow typing. A long job gets a worker of its own, from `newCore`. */
export const core = newCore();

export function newCore(onLost?: () => void): Core {
  return new Core(() => filesToCompile.peek(), onLost);
}

/** Null removes a file. */
export function change(changes: Record<string, string | Uint8Array | null>): void {
  const next = new Map(current.peek());
  for (const [path, content] of Object.entries(changes)) {
    if (content === null) next.delete(path);
    else next.set(path, content);
  }
  current.value = next;
}

export function open(id: string, opened: Files): void {
  batch(() => {
    current.value = opened;
    general.value = recall("localStorage", `general.${id}`);
    packId.value = id;
  });
}
