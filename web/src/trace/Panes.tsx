// The trace, the open events and the source, at one step.

import type { ComponentChild, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { LogText } from "../table/Log";
import { useInSight } from "./scrolling";
import type { Moment, OpenEvent, Place, Timeline } from "./timeline";

export interface Line {
  depth: number;
  text: string;
  kind: "turn" | "divider" | "";
}

export function linesOf({ lines, words }: Timeline): Line[] {
  return lines.map(([depth, word]) => lineOf(depth, words[word]?.[0] ?? ""));
}

/** A heading loses the rules on either side of it. */
export function lineOf(depth: number, text: string): Line {
  const [, rule, heading] = text.match(/^(==|--) (.*) \1$/) ?? [];
  return { depth, text: heading ?? text, kind: rule === "==" ? "turn" : rule ? "divider" : "" };
}

interface TraceProps {
  lines: Line[];
  written: Moment["lines"];
  onLine: (line: number) => void;
}

export function TracePane({ lines, written: [before, after], onLine }: TraceProps): JSX.Element {
  // A game has thousands of lines, and one that is the same element as before is not compared again.
  const [past, ahead] = useMemo(() => {
    const all = (state: string) => lines.map((line, index) => traceLine(line, index, state, onLine));
    return [all(""), all("ahead")];
  }, [lines, onLine]);
  const reached = lines[after - 1];
  return (
    <ol class="trace" ref={useInSight(".reached", after)}>
      {[
        ...past.slice(0, Math.max(0, after - 1)),
        ...(reached ? [traceLine(reached, after - 1, after > before ? "reached now" : "reached", onLine)] : []),
        ...ahead.slice(after),
      ]}
    </ol>
  );
}

function traceLine({ depth, text, kind }: Line, index: number, state: string, onLine: TraceProps["onLine"]) {
  return (
    <li key={index} class={`${kind} ${state}`} style={{ "--depth": depth }}>
      <button type="button" tabIndex={-1} onClick={() => onLine(index)}>
        <LogText text={text} />
      </button>
    </li>
  );
}

interface StackProps {
  events: OpenEvent[];
  shown: Place | null;
  onPlace: (place: Place) => void;
}

export function StackPane({ events, shown, onPlace }: StackProps): JSX.Element {
  const marked = events.findLast(({ place, state }) => place && state !== "finished" && `${place}` === `${shown}`);
  return (
    <ol class="events" ref={useInSight("li:last-child", events)}>
      {events.map((event) => {
        const place = event.state === "finished" ? null : event.place;
        return (
          <li
            key={`${event.depth} ${event.state === "finished"}`}
            class={`${event.state} ${event === marked ? "shown" : ""}`}
            data-kind={event.kind}
            style={{ "--depth": event.depth }}
          >
            <button type="button" disabled={!place} onClick={() => place && onPlace(place)}>
              <span>{event.label}</span>
              {place && <small>:{place[1]}</small>}
            </button>
          </li>
        );
      })}
    </ol>
  );
}

export function SourcePane({ excerpt, line }: { excerpt?: Timeline["excerpts"][0]; line?: number }): JSX.Element {
  return (
    <ol class="excerpt" ref={useInSight(".now", `${excerpt?.path}:${line}`)}>
      {excerpt?.lines.map((text, index) => (
        <li
          key={excerpt.first + index}
          class={excerpt.first + index === line ? "now" : ""}
          data-number={excerpt.first + index}
        >
          {coloured(text)}
        </li>
      ))}
    </ol>
  );
}

/** Only what needs no knowledge of the language, since the page of `sgs trace` has no core to ask. */
function coloured(text: string): ComponentChild[] {
  const parts: ComponentChild[] = [];
  let copied = 0;
  for (const match of text.matchAll(/(?<string>"[^"]*"|“[^”]*”)|(?<comment>\/\/.*)|(?<number>\b\d+\b)/g)) {
    const kind = Object.keys(match.groups ?? {}).find((name) => match.groups?.[name]);
    parts.push(text.slice(copied, match.index), <span class={kind}>{match[0]}</span>);
    copied = match.index + match[0].length;
  }
  return [...parts, text.slice(copied)];
}
