import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../../ui/language";
import { hunks, linesOf, sharedEnds } from "../difference";
import type { Content } from "./contents";

const CONTEXT = 2;
const MAX_LINES = 400;

type Line = [kind: "kept" | "bad" | "good" | "gap", text: string, counterpart?: string];

/** What restoring one file would change. */
export function Difference({ path, now, earlier }: { path: string; now?: Content; earlier?: Content }): JSX.Element {
  const isText = typeof (now ?? earlier) === "string";
  return (
    <section class="difference">
      <h3 class="row">
        {path}
        {now === undefined && <span class="chip good">{t("现在没有", "Gone now")}</span>}
        {earlier === undefined && <span class="chip bad">{t("那时还没有", "Not there yet")}</span>}
      </h3>
      {isText ? (
        <pre>
          {lines(String(now ?? ""), String(earlier ?? "")).map(([kind, text, counterpart], at) => (
            <span key={at} class={kind}>
              {counterpart === undefined ? (
                text.trimEnd()
              ) : (
                <Changed text={text.trimEnd()} from={counterpart.trimEnd()} />
              )}
            </span>
          ))}
        </pre>
      ) : (
        <div class="row">
          {typeof now === "object" && <Picture bytes={now} tone="bad" />}
          {typeof earlier === "object" && <Picture bytes={earlier} tone="good" />}
        </div>
      )}
    </section>
  );
}

function lines(now: string, earlier: string): Line[] {
  const [old, shown] = [linesOf(now), [] as Line[][]];
  const marked = (kind: Line[0], texts: string[], others: string[] = []): void => {
    shown.push(texts.map((text, at) => [kind, text, others.length === texts.length ? others[at] : undefined]));
  };
  let at = 0;
  const found = hunks(old, linesOf(earlier));
  found.forEach(({ from, to, pieces: added }, index) => {
    if (from - CONTEXT > at) marked("gap", ["⋯"]);
    marked("kept", old.slice(Math.max(at, from - CONTEXT), from));
    marked("bad", old.slice(from, to), added);
    marked("good", added, old.slice(from, to));
    at = Math.min(to + CONTEXT, found[index + 1]?.from ?? old.length);
    marked("kept", old.slice(to, at));
  });
  const all = shown.flat();
  return all.length > MAX_LINES ? [...all.slice(0, MAX_LINES), ["gap", "⋯"]] : all;
}

/** A card text is one long line, so the part of it that differs is marked. */
function Changed({ text, from }: { text: string; from: string }): JSX.Element {
  const own = [...text];
  const [start, end] = sharedEnds(own, [...from]);
  return (
    <>
      {own.slice(0, start).join("")}
      <mark>{own.slice(start, own.length - end).join("")}</mark>
      {own.slice(own.length - end).join("")}
    </>
  );
}

/** The address has no type, so an SVG from a stranger is not run even if it is opened by itself. */
function Picture({ bytes, tone }: { bytes: Uint8Array; tone: string }): JSX.Element {
  const blob = useMemo(() => new Blob([bytes as BlobPart], { type: "application/octet-stream" }), [bytes]);
  const address = useMemo(() => URL.createObjectURL(blob), [blob]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img class={tone} src={address} alt={t("图片", "A picture")} />;
}
