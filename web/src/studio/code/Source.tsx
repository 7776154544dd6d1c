import type { ComponentChild, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CodeColour } from "../../../generated/replies";
import { turns } from "../../core/promises";
import { core } from "../work";
import { colourClass } from "./colours";

const MOST_KEPT = 300;

const known = new Map<string, CodeColour[]>();
const inTurn = turns();

/** Source that is only read: whole definitions, or a part of one. It is coloured when it comes into view. */
export function Source({ text }: { text: string }): JSX.Element {
  const element = useRef<HTMLPreElement>(null);
  const [, setColoured] = useState<string>();
  useEffect(() => {
    if (known.has(text) || !element.current) return;
    let isInView = false;
    const colour = async (): Promise<void> => {
      if (!isInView) return;
      const colours = known.get(text) ?? (await core.call("colour_sample", { text }));
      if (known.size >= MOST_KEPT) known.delete(known.keys().next().value ?? "");
      known.set(text, colours);
      setColoured(text);
    };
    const observer = new IntersectionObserver((entries) => {
      isInView = entries.at(-1)?.isIntersecting ?? false;
      // One at a time, so that other jobs get their turn. Without its colours the source can still be read.
      inTurn(colour).catch(() => {});
    });
    observer.observe(element.current);
    return () => {
      isInView = false;
      observer.disconnect();
    };
  }, [text]);
  return (
    <pre class="source" ref={element}>
      {lines(text.trimEnd(), known.get(text) ?? [])}
    </pre>
  );
}

/** No colour spans two lines. */
function lines(text: string, colours: CodeColour[]): JSX.Element[] {
  let next = 0;
  return [...text.matchAll(/[^\n]*\n|[^\n]+/g)].map(({ 0: line, index }) => {
    const [parts, end]: [ComponentChild[], number] = [[], index + line.length];
    let at = index;
    for (let colour = colours[next]; colour && colour.from < end; colour = colours[++next]) {
      parts.push(
        text.slice(at, colour.from),
        <span class={colourClass(colour)}>{text.slice(colour.from, colour.to)}</span>,
      );
      at = colour.to;
    }
    return (
      <span key={index} class="line" style={{ "--depth": String(line.search(/[^ ]|$/)) }}>
        {parts}
        {text.slice(at, end)}
      </span>
    );
  });
}
