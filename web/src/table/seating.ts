// Where the other seats go: up the right side, along the top and down the left, as play passes.

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Seating {
  /** The width of a seat. */
  size: number;
  spots: { left: number; top: number }[];
  middle: Box;
}

const [LARGEST, TALLNESS, GAP] = [164, 1.28, 10];
/** What the middle needs, in seats. */
const [MIDDLE_WIDTH, MIDDLE_HEIGHT] = [1.9, 1.4];

/** `below` is the room that each seat needs under it. */
export function arrange(count: number, width: number, height: number, below: number): Seating {
  const sizeWith = (sides: number): number => {
    const across = Math.max(count - 2 * sides, sides > 0 ? 2 + MIDDLE_WIDTH : 1);
    const down = 1 + Math.max(sides, MIDDLE_HEIGHT);
    return Math.floor(Math.min(LARGEST, width / across - GAP, (height / down - GAP - below) / TALLNESS));
  };
  // Of two ways that are as roomy, the rounder.
  const merit = (sides: number): number => sizeWith(sides) - Math.abs(sides - count / 4);
  const ways = Array.from({ length: Math.max(1, Math.ceil(count / 2)) }, (_, sides) => sides);
  const sides = ways.reduce((best, other) => (merit(other) > merit(best) ? other : best));
  const [size, along] = [Math.max(sizeWith(sides), 24), count - 2 * sides];
  const tall = size * TALLNESS + below;
  const [under, edge] = [tall + GAP * 1.5, Math.max(GAP / 2, Math.min(GAP * 2, width / 80))];
  const inset = sides > 0 ? Math.max(0, Math.min(size * 0.7, (width - along * (size + 3 * GAP)) / 2)) : 0;
  const down = (row: number): number => under + ((height - under) * (row + 0.5)) / sides - tall / 2;
  const spots = Array.from({ length: count }, (_, index) => {
    if (index < sides) return { left: width - size - edge, top: down(sides - 1 - index) };
    if (index >= sides + along) return { left: edge, top: down(index - sides - along) };
    return { left: width - inset - ((width - 2 * inset) * (index - sides + 0.5)) / along - size / 2, top: GAP };
  });
  const left = sides > 0 ? edge + size + GAP / 2 : GAP;
  return { size, spots, middle: { left, top: under, width: width - 2 * left, height: height - under } };
}
