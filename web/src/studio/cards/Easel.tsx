import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { t } from "../../ui/language";
import { type Placing, zoomedAbout } from "./placing";

interface Props {
  placing: Placing;
  zooms: readonly [number, number];
  children: ComponentChildren;
}

interface Point {
  x: number;
  y: number;
}

const CARD_MILLIMETRES = 63;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOM_KEYS: Record<string, number> = { "+": 1.05, "=": 1.05, "-": 1 / 1.05 };

/** Lets the picture on the card inside it be dragged, pinched, wheeled and moved by keys. */
export function Easel({ placing: { placement, place, reset }, zooms, children }: Props): JSX.Element {
  const fingers = useRef(new Map<number, Point>()).current;
  const pointOf = (event: MouseEvent): Point => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const scale = CARD_MILLIMETRES / box.width;
    return { x: (event.clientX - box.x - box.width / 2) * scale, y: (event.clientY - box.y - box.height / 2) * scale };
  };
  const lift = (event: PointerEvent): void => void fingers.delete(event.pointerId);
  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, pointOf(event));
    },
    onPointerMove(event: PointerEvent) {
      if (!fingers.has(event.pointerId)) return;
      const before = grip([...fingers.values()]);
      const after = grip([...fingers.set(event.pointerId, pointOf(event)).values()]);
      place((now) => {
        const { x, y, zoom } = zoomedAbout(now, before.spread > 0 ? after.spread / before.spread : 1, zooms, before);
        return { x: x + after.x - before.x, y: y + after.y - before.y, zoom };
      });
    },
    onPointerUp: lift,
    onPointerCancel: lift,
    onWheel(event: WheelEvent) {
      event.preventDefault();
      // A pinch on a touchpad comes as small steps of the wheel, with Ctrl.
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      const steps = Math.max(-120, Math.min(120, pixels * (event.ctrlKey ? 8 : 1)));
      place((now) => zoomedAbout(now, Math.exp(-steps / 1200), zooms, pointOf(event)));
    },
    onKeyDown(event: KeyboardEvent) {
      const [arrow, factor, step] = [ARROWS[event.key], ZOOM_KEYS[event.key], event.shiftKey ? 5 : 0.5];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (arrow) place((now) => ({ ...now, x: now.x + arrow.x * step, y: now.y + arrow.y * step }));
      else if (factor) place((now) => zoomedAbout(now, factor, zooms));
      else if (event.key === "0") reset();
      else return;
      event.preventDefault();
    },
  };
  const label = t("调整图片：方向键移动，加减号缩放，0 复位", "Place the picture: arrows move, + and - zoom, 0 resets");
  const movable = { role: "application" as const, tabIndex: 0, "aria-label": label, ...handlers };
  return (
    <div class="easel" {...(placement && movable)}>
      {children}
    </div>
  );
}

/** The middle of the fingers, and how far they are from it. */
function grip(points: Point[]): Point & { spread: number } {
  const mean = (of: (point: Point) => number): number => points.reduce((sum, it) => sum + of(it), 0) / points.length;
  const [x, y] = [mean((it) => it.x), mean((it) => it.y)];
  return { x, y, spread: mean((it) => Math.hypot(it.x - x, it.y - y)) };
}
