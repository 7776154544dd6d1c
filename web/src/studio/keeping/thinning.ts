// Which earlier versions are still worth their room.

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The newest are all kept, however old, so that a pack that was laid aside still has its last steps. */
const NEWEST = 20;

/** Up to each age, one is kept for each period. */
const PERIODS = [
  { age: HOUR, period: 2 * MINUTE },
  { age: DAY, period: HOUR },
  { age: 30 * DAY, period: DAY },
  { age: Number.POSITIVE_INFINITY, period: 30 * DAY },
];

export function surplus<V extends { time: number; label: string; pinned: boolean }>(versions: V[], now: number): V[] {
  const taken = new Set<string>();
  const older = versions.toSorted((a, b) => a.time - b.time).slice(0, -NEWEST);
  return older.filter(({ time, label, pinned }) => {
    if (pinned || (label && now - time < DAY)) return false;
    const period = PERIODS.find(({ age }) => now - time < age)?.period ?? DAY;
    const slot = `${period}/${Math.floor(time / period)}`;
    const isSurplus = taken.has(slot);
    taken.add(slot);
    return isSurplus;
  });
}
