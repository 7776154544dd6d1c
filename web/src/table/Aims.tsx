import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { View } from "./types";

type Line = [x1: number, y1: number, x2: number, y2: number];

/**
 * Arrows from whoever uses a card to its targets, among the seats in its parent. Any other seat is below its lower edge.
 * `layout` differs when they move.
 */
export function Aims({ view, layout }: { view: View; layout: string }): JSX.Element {
  const sheet = useRef<SVGSVGElement>(null);
  const [lines, setLines] = useState<Line[]>([]);
  const open = view.resolving?.findLast((use) => use.targets.some((target) => target !== use.user));
  const use = open ?? view.last_use;
  const targets = (use?.now_on ? [use.now_on] : (use?.targets ?? [])).filter((target) => target !== use?.user);
  useLayoutEffect(() => {
    const origin = sheet.current?.getBoundingClientRect();
    const centre = (seat?: number): [number, number] => {
      const box = sheet.current?.parentElement
        ?.querySelector(`[data-seat="${seat}"] > button`)
        ?.getBoundingClientRect();
      if (!origin) return [0, 0];
      if (!box) return [origin.width / 2, origin.height + 12];
      return [box.x + box.width / 2 - origin.x, box.y + box.height / 2 - origin.y];
    };
    setLines(targets.map((target) => [...centre(use?.user), ...centre(target)]));
  }, [use?.user, targets.join(), layout]);
  return (
    <svg class="aims" ref={sheet} aria-hidden="true">
      <g key={open ? "open" : view.use_count} class={open ? undefined : "over"}>
        {lines.map(([x1, y1, x2, y2]) => {
          const [length, angle] = [Math.hypot(x2 - x1, y2 - y1) - 14, (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI];
          return (
            <path
              key={`${x2} ${y2}`}
              d={`M14 0 ${length - 14} -3l-4-6 18 9-18 9 4-6z`}
              transform={`translate(${x1} ${y1}) rotate(${angle})`}
            />
          );
        })}
      </g>
    </svg>
  );
}
