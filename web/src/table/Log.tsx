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
  useLayoutEffect(() => {
    // A dialog around it opens only after this.
    const frame = requestAnimationFrame(() => {
      if (isFollowing.current) box.current?.scrollTo(0, box.current.scrollHeight);
    });
    return () => cancelAnimationFrame(frame);
  }, [lines.length]);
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
        <p key={first + index} data-depth={line.depth} style={{ "--depth": Math.min(line.depth, DEEPEST) }}>
          <LogText text={line.text} />
        </p>
      ))}
    </div>
  );
}

/** With the red suits in red. */
export function LogText({ text }: { text: string }): JSX.Element {
  const parts = text.split(/([♥♦]\w*)/);
  return <>{parts.map((part, index) => (index % 2 ? <em key={index}>{part}</em> : part))}</>;
}
