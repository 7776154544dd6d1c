// Telling that a pack brings the page itself down, so that the next load does not walk into it again.
//
// A note is made whenever a view is opened, and removed once the page has shown that it is alive.

import { effect } from "@preact/signals";
import { note, recall } from "../../ui/notes";
import { route } from "../route";
import { packId } from "../work";

const PROBATION = 8000;
/** A new tab may follow a crash that had nothing to do with the pack, so one is not enough there. */
const STRIKES = 2;

/** Call it once the pack is open, and before any view is drawn. True if the pack should be approached with care. */
export function watchForCrashes(): boolean {
  const counted = (): string => `crashes.${packId.peek()}`;
  const first = counted();
  const strikes = Number(recall("localStorage", first) ?? 0);
  const isSuspect = recall("sessionStorage", "opening") === packId.peek() || strikes >= STRIKES;
  const clear = (): void => {
    note("sessionStorage", "opening", undefined);
    note("localStorage", first, undefined);
  };
  note("localStorage", first, String(strikes + 1));
  effect(() => {
    // Any view may be the one that it is too much for.
    void route.value.view;
    note("sessionStorage", "opening", packId.value);
    const timer = setTimeout(clear, PROBATION);
    return () => clearTimeout(timer);
  });
  addEventListener("pagehide", clear);
  document.addEventListener("visibilitychange", () => void (document.hidden && clear()));
  // Another tab is opening the pack that this one is living with.
  addEventListener(
    "storage",
    ({ key }) => void (key?.endsWith(counted()) && note("localStorage", counted(), undefined)),
  );
  return isSuspect;
}
