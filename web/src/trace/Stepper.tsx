// Steps through a game, in the studio and in the page that `sgs trace --html` writes.

import type { ComponentChildren, JSX } from "preact";
import { useCallback, useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Replies } from "../../generated/replies";
import type { PortraitOf } from "../table/types";
import { t } from "../ui/language";
import { linesOf, SourcePane, StackPane, TracePane } from "./Panes";
import "./stepper.css";
import { TablePane, withTexts } from "./TablePane";
import { Cursor, type Place, type Timeline } from "./timeline";

const PLAY_MILLISECONDS = 700;

export type Steps = Replies["scenario_steps"];

interface Props {
  steps: Steps;
  /** From 0. */
  first?: number;
  /** Where a line of source can be edited, if it can. */
  linkTo?: (path: string, line: number) => string | undefined;
  portraitOf?: PortraitOf;
  /** The heading. */
  children: ComponentChildren;
}

export function Stepper({ steps, first = 0, linkTo, portraitOf, children }: Props): JSX.Element {
  // The core's schema leaves it open, since it is no stored format.
  const timeline = steps.timeline as Timeline;
  const glossary = useMemo(() => withTexts(steps.glossary, timeline), [steps.glossary, timeline]);
  const [cursor, lines] = useMemo(() => [new Cursor(timeline), linesOf(timeline)], [timeline]);
  const [wanted, setWanted] = useState(first);
  const [playing, setPlaying] = useState(false);
  const [picked, setPicked] = useState<Place>();
  const within = useCallback((step: number) => Math.max(0, Math.min(cursor.last, step)), [cursor]);
  const at = within(wanted);
  const moment = useMemo(() => cursor.moment(at), [cursor, at]);

  const move = useCallback(
    (to: (from: number) => number): void => {
      setPlaying(false);
      setPicked(undefined);
      setWanted((from) => within(to(within(from))));
    },
    [within],
  );
  const toLine = useCallback((line: number) => move(() => cursor.stepOfLine(line)), [cursor, move]);
  const isATurn = (line: number): boolean => lines[line]?.kind === "turn";
  const keys: Record<string, () => void> = {
    Home: () => move(() => 0),
    ArrowLeft: () => move((from) => from - 1),
    ArrowRight: () => move((from) => from + 1),
    End: () => move(() => cursor.last),
    ArrowUp: () => move((from) => cursor.stepToLine(from, -1, () => true)),
    ArrowDown: () => move((from) => cursor.stepToLine(from, 1, () => true)),
    PageUp: () => move((from) => cursor.stepToLine(from, -1, isATurn)),
    PageDown: () => move((from) => cursor.stepToLine(from, 1, isATurn)),
    " ": () => {
      if (!playing && at === cursor.last) setWanted(0);
      setPicked(undefined);
      setPlaying(!playing);
    },
  };
  useKeys(keys);
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => (at < cursor.last ? setWanted(at + 1) : setPlaying(false)), PLAY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [playing, at, cursor]);

  const control = (key: string, label: string, hint: string, path: string, isOff: boolean): JSX.Element => (
    <button type="button" title={`${label} (${hint})`} aria-label={label} disabled={isOff} onClick={keys[key]}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={path} />
      </svg>
    </button>
  );
  const place = picked ?? moment.source;
  const excerpt = place ? timeline.excerpts[place[0]] : undefined;
  const link = place && excerpt && linkTo?.(excerpt.path, place[1]);
  const path = place && excerpt && `${excerpt.path}:${place[1]}`;
  return (
    <div class="stepper">
      <header>
        {children}
        <nav aria-label={t("步进", "Stepping")}>
          {control("Home", t("第一步", "First step"), "Home", "M3 3h2v10H3zM13 3v10L6 8z", at === 0)}
          {control("ArrowLeft", t("上一步", "Back"), "←", "M10 2l1.5 1.5L7 8l4.5 4.5L10 14 4 8z", at === 0)}
          {playing
            ? control(" ", t("暂停", "Pause"), "Space", "M4 2h3v12H4zM9 2h3v12H9z", false)
            : control(" ", t("播放", "Play"), "Space", "M4 2l10 6-10 6z", false)}
          {control(
            "ArrowRight",
            t("下一步", "Forward"),
            "→",
            "M6 2L4.5 3.5 9 8l-4.5 4.5L6 14l6-6z",
            at === cursor.last,
          )}
          {control("End", t("最后一步", "Last step"), "End", "M11 3h2v10h-2zM3 3v10l7-5z", at === cursor.last)}
          <input
            type="range"
            min={0}
            max={cursor.last}
            value={at}
            aria-label={t("步数", "Step")}
            onInput={({ currentTarget: { valueAsNumber } }) => move(() => valueAsNumber)}
          />
          <output>
            {at + 1} / {cursor.last + 1}
          </output>
        </nav>
      </header>
      <section class="trace-pane">
        <h2>{t("结算过程", "Trace")}</h2>
        <TracePane lines={lines} written={moment.lines} onLine={toLine} />
        <Alerts failure={steps.failure} truncated={timeline.truncated} />
        <p class="keys">
          <kbd>←</kbd>
          <kbd>→</kbd> {t("一步", "step")} <kbd>↑</kbd>
          <kbd>↓</kbd> {t("一行", "line")} <kbd>PgUp</kbd>
          <kbd>PgDn</kbd> {t("一回合", "turn")}
        </p>
      </section>
      <TablePane seats={timeline.seats} cells={moment.cells} glossary={glossary} portraitOf={portraitOf} />
      <section class="stack-pane">
        <h2>{t("事件栈", "Event stack")}</h2>
        <StackPane events={moment.events} shown={place} onPlace={setPicked} />
      </section>
      <section class="source-pane">
        <h2>
          {t("源代码", "Source")} <small>{link ? <a href={link}>{path}</a> : path}</small>
        </h2>
        <SourcePane excerpt={excerpt} line={place?.[1]} />
      </section>
    </div>
  );
}

function Alerts({ failure, truncated }: { failure: Steps["failure"]; truncated: boolean }): JSX.Element {
  return (
    <>
      {truncated && (
        <p class="callout warn">
          {t(
            "步数太多，其后的部分已略去，最后一步是结束时的局面。",
            "There were too many steps. The rest are left out, and the last shows how the game stood.",
          )}
        </p>
      )}
      {failure && (
        <p class="callout bad" role="alert">
          <strong>{failure.message}</strong> {failure.file && <code>{`${failure.file}:${failure.line}`}</code>}
          <br />
          {failure.help}
        </p>
      )}
    </>
  );
}

/** A dialog keeps its own keys, and a control keeps the space bar. */
function useKeys(keys: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const target = event.target instanceof Element ? event.target : document.body;
      const isTaken = target.closest(event.key === " " ? "dialog, button:not([tabindex='-1'])" : "dialog");
      if (event.altKey || event.ctrlKey || event.metaKey || isTaken || !Object.hasOwn(keys, event.key)) return;
      event.preventDefault();
      keys[event.key]?.();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
