import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Keeps an item of a list in sight. It scrolls only that list, where `scrollIntoView` would move the page too. */
export function useInSight(selector: string, when: unknown): RefObject<HTMLOListElement | null> {
  const ref = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const list = ref.current;
    const item = list?.querySelector<HTMLElement>(selector);
    if (!list || !item) return;
    const [top, margin] = [item.offsetTop - list.scrollTop, list.clientHeight / 8];
    if (top < margin || top + item.offsetHeight > list.clientHeight - margin) {
      list.scrollTop = item.offsetTop - list.clientHeight / 2;
    }
  }, [selector, when]);
  return ref;
}
