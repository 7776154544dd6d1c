// The pictures among the pack's files, as the page shows them and as the drawing modules know them.

import type { CardToDraw } from "../../../generated/replies";
import type { Files } from "../../core/core";
import { files } from "../work";

export interface Stored {
  /** What the modules call it, and so what a card's SVG links to. */
  address: string;
  url: string;
  bytes: Uint8Array;
}

/** A card that is on the screen may still show a picture that has just been replaced. */
const GRACE = 30_000;

const known = new Map<string | Uint8Array, Stored>();
let count = 0;
let sweep: number | undefined;

files.subscribe(() => {
  clearTimeout(sweep);
  sweep = window.setTimeout(() => {
    const kept = new Set(files.peek().values());
    for (const [content, { url }] of known) {
      if (!kept.has(content) && known.delete(content)) URL.revokeObjectURL(url);
    }
  }, GRACE);
});

export function stored(content: string | Uint8Array): Stored {
  let picture = known.get(content);
  if (!picture) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    picture = { address: `picture-${++count}`, url: urlOf(bytes), bytes };
    known.set(content, picture);
  }
  return picture;
}

/** One for each of its layers. */
export function picturesOf(drawn: CardToDraw, from: Files): (Stored | undefined)[] {
  const contents = drawn.files.map((path) => (path === null ? undefined : from.get(path)));
  return contents.map((content) => (content === undefined ? undefined : stored(content)));
}

export function pictureAt(address: string): Stored | undefined {
  return [...known.values()].find((picture) => picture.address === address);
}

export function isSvg(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes.subarray(0, 1024)).trimStart().startsWith("<");
}

/** Opened in a tab, an SVG's blob would run its scripts as this site. A `data:` address belongs to no site. */
function urlOf(bytes: Uint8Array): string {
  if (!isSvg(bytes)) return URL.createObjectURL(new Blob([bytes as BlobPart], { type: "image/png" }));
  return `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(bytes).trimStart())}`;
}
