// Moving and zooming a picture. The card follows at once, and the file when the hand rests.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { CardToDraw, Placement } from "../../../generated/replies";
import type { Look } from "../../../generated/requests";
import { report } from "../report";
import { files } from "../work";
import { changeLook, PLACEMENT_KEYS } from "./edits";
import type { Facts } from "./live";

export type Movable = keyof typeof PLACEMENT_KEYS;

export interface Placing {
  /** The card, with what is not in the file yet. */
  drawn?: CardToDraw;
  /** Absent if the card has no such picture. */
  placement?: Placement;
  place: (change: (now: Placement) => Placement) => void;
  reset: () => void;
}

/** In milliseconds. */
const REST = 250;

interface Unsaved {
  general: string;
  look: Look;
  isSent?: boolean;
}

export function usePlacing(facts: Facts | undefined, part: Movable): Placing {
  // Several events may come between two renderings, and each has to start from the one before.
  const unsaved = useRef<Unsaved | undefined>(undefined);
  const [, redraw] = useState<Unsaved>();
  const pending = useRef<{ timer: number; save: () => void } | undefined>(undefined);
  const isCaughtUp = unsaved.current?.isSent && facts?.files === files.peek();
  if (isCaughtUp || unsaved.current?.general !== facts?.drawn.key) unsaved.current = undefined;

  const save = (): void => {
    const waiting = pending.current;
    pending.current = undefined;
    clearTimeout(waiting?.timer);
    waiting?.save();
  };
  useEffect(() => save, [facts?.drawn.key]);

  const set = (general: string, look: Look): void => {
    const next: Unsaved = { general, look: { ...unsaved.current?.look, ...look } };
    const send = async (): Promise<void> => {
      await changeLook({ scope: "general", name: general }, next.look).catch(report);
      next.isSent = true;
      redraw({ ...next });
    };
    unsaved.current = next;
    redraw(next);
    clearTimeout(pending.current?.timer);
    pending.current = { timer: window.setTimeout(save, REST), save: () => void send() };
  };

  const drawn = useMemo(() => facts && placed(facts, unsaved.current?.look), [facts, unsaved.current]);
  const placementIn = (card?: CardToDraw): Placement | undefined =>
    card?.card.layers.find((layer) => layer.part === part)?.placement;
  const [x, y, zoom] = PLACEMENT_KEYS[part];
  return {
    drawn,
    placement: placementIn(drawn),
    place(change) {
      const now = facts && placementIn(placed(facts, unsaved.current?.look));
      if (!facts || !now) return;
      const [wanted, shifts] = [change(now), [-facts.max_shift, facts.max_shift] as const];
      set(facts.drawn.key, {
        [x]: within(wanted.x, shifts, 100),
        [y]: within(wanted.y, shifts, 100),
        [zoom]: within(wanted.zoom, facts.zooms, 1000),
      });
    },
    reset: () => facts && set(facts.drawn.key, { [x]: null, [y]: null, [zoom]: null }),
  };
}

/** Keeps a point of the card, in millimetres from its centre, under the finger or the pointer. */
export function zoomedAbout(
  now: Placement,
  factor: number,
  zooms: readonly [number, number],
  at = { x: 0, y: 0 },
): Placement {
  const zoom = within(now.zoom * factor, zooms, 1000);
  return { x: at.x + ((now.x - at.x) * zoom) / now.zoom, y: at.y + ((now.y - at.y) * zoom) / now.zoom, zoom };
}

function placed({ drawn, general }: Facts, unsaved?: Look): CardToDraw {
  if (!unsaved) return drawn;
  const look = { ...general, ...unsaved };
  const art = { x: look.x ?? 0, y: look.y ?? 0, zoom: look.zoom ?? 1 };
  const figure = { x: look.figure_x ?? art.x, y: look.figure_y ?? art.y, zoom: look.figure_zoom ?? art.zoom };
  const layers = drawn.card.layers.map((layer) =>
    layer.part === "frame" ? layer : { ...layer, placement: { art, figure }[layer.part] },
  );
  return { ...drawn, card: { ...drawn.card, layers } };
}

function within(value: number, [least, most]: readonly [number, number], steps: number): number {
  return Math.round(Math.min(most, Math.max(least, value)) * steps) / steps;
}
