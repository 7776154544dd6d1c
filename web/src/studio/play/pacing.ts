// Letting the bots, or a replay, go on at a speed that a person can follow.

import { useEffect } from "preact/hooks";
import { preference } from "../../ui/preferences";
import { advance, failure, pace } from "./game";
import type { Moment } from "./types";

/** Milliseconds to take in one line of the log. */
export const SPEEDS = { slow: 500, normal: 260, fast: 90, instant: 0 };

export const speed = preference<keyof typeof SPEEDS>("speed", "normal");

/** Each beat is worth so many lines more, and a long one is not read to its end. */
const [GLANCE, MOST_LINES] = [2, 6];

/** The game goes on only while it is on the screen. */
export function usePacing(moment: Moment, isHeld: boolean): void {
  const isSkipping = pace.value === "skipping" || speed.value === "instant";
  const isGoing = moment.can_advance && pace.value !== "paused" && !failure.value && !isHeld;
  const lines = moment.log.length === 0 || isSkipping ? 0 : GLANCE + Math.min(moment.log.length, MOST_LINES);
  const wait = lines * (SPEEDS[speed.value] ?? SPEEDS.normal);
  useEffect(() => {
    if (!isGoing) return;
    const timer = setTimeout(() => advance(moment, isSkipping), wait);
    return () => clearTimeout(timer);
  }, [moment, isGoing, isSkipping, wait]);
}
