import { signal } from "@preact/signals";
import { core, files } from "../work";
import { stored } from "./stored";

/** The file of each general's art. The core is asked only while something shows one. */
const paths = signal<ReadonlyMap<string, string>>(new Map(), {
  watched: () => {
    unsubscribe = files.subscribe(() => void refresh());
  },
  unwatched: () => unsubscribe?.(),
});

let unsubscribe: (() => void) | undefined;
let isAsking = false;

/** The address of a general's art, by its name in source. A component that calls it is drawn again when that changes. */
export function portraitOf(general: string): string | undefined {
  const path = paths.value.get(general);
  const content = path === undefined ? undefined : files.value.get(path);
  return content === undefined ? undefined : stored(content).url;
}

async function refresh(): Promise<void> {
  if (isAsking) return;
  isAsking = true;
  const seen = files.peek();
  // A pack that cannot be read has no portraits, and its errors are shown elsewhere.
  const found = await core.call("portraits", {}).catch(() => ({}));
  paths.value = new Map(Object.entries(found));
  isAsking = false;
  if (files.peek() !== seen) await refresh();
}
