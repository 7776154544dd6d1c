import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../ui/language";
import type { LogLine } from "./types";
import "./log.css";

/** So many more lines are drawn at a time. */
const PAGE = 300;
const DEEPEST = 8;

/** It follows the latest line, unless the reader has scrolled back. */
export function Log({ lines }: { lines: LogLine[] }): JSX.Element {
  const [box, isFollowing] = [useRef<HTMLDivElement>(null), useRef(true)];
  const [pages, setPages] = useState(1);
  // The first line moves a page at a time, so that what is being read stays still.
  const first = Math.max(0, Math.floor(lines.length / PAGE) - pages) * PAGE;
  const follow = (): void => {
    if (isFollowing.current) box.current?.scrollTo(0, box.current.scrollHeight);
  };
  useLayoutEffect(follow, [lines.length]);
  useLayoutEffect(() => {
    // It has no size while it is hidden, or in a dialog that has yet to open.
    const observer = new ResizeObserver(follow);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const onScroll = (): void => {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = box.current ?? {};
    isFollowing.current = scrollHeight - scrollTop - clientHeight < 80;
  };
  return (
    <div
      class="game-log"
      ref={box}
      role="log"
      aria-live="off"
      aria-label={t("战报", "Log")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard.
      tabIndex={0}
      onScroll={onScroll}
    >
      {first > 0 && (
        <button type="button" class="quiet faint" onClick={() => setPages(pages + 1)}>
          {t("更早的战报", "Earlier lines")}
        </button>
      )}
      {lines.slice(first).map((line, index) => (
        <p key={first + index} style={{ "--depth": Math.min(line.depth, DEEPEST) }}>
          <LogText text={line.text} />
        </p>
      ))}
    </div>
  );
}

/** A trace marks a turn as `== … ==` and a phase as `-- … --`. Those become headings, and the red suits are in red. */
export function LogText({ text }: { text: string }): JSX.Element {
  const [, mark, heading] = text.match(/^(==|--) (.*) \1$/) ?? [];
  if (heading) return <span class={mark === "==" ? "log-turn" : "log-phase"}>{heading}</span>;
  const parts = text.replaceAll(" -> ", "→").split(/([♥♦]\w*)/);
  return <>{parts.map((part, index) => (index % 2 ? <em key={index}>{part}</em> : part))}</>;
}
