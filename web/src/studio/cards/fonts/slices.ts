// The fonts come in slices of a few hundred characters, and only those that a card needs are fetched.

import { t } from "../../../ui/language";
import { once } from "../thread";

/** By the numbers that the drawing modules give them: the font for text, and then those for names, best first. */
const FONTS = [
  { family: "Noto Sans SC", weight: "400", load: () => import("./sans") },
  { family: "Ma Shan Zheng", weight: "400", load: () => import("./brush") },
  { family: "LXGW WenKai", weight: "700", load: () => import("./kai") },
  // Its files of every weight call themselves Thin, and a card names a font as its files do.
  { family: "Noto Sans TC Thin", weight: "400", load: () => import("./traditional") },
] as const;

export type FontNumber = 0 | 1 | 2 | 3;
export const TEXT_FONT = 0;
export const NAME_FONTS = [1, 2, 3] as const;

export interface Slice {
  font: FontNumber;
  url: string;
  /** As CSS writes them, and as numbers. */
  unicodeRange: string;
  ranges: [first: number, last: number][];
}

const indices = new Map<FontNumber, Slice[]>();
const fetched = new Map<Slice, Promise<ArrayBuffer>>();

export async function slicesFor(font: FontNumber, text: string): Promise<Slice[]> {
  if (!text) return [];
  const index = indices.get(font) ?? (await readIndex(font).catch(unavailable));
  // As in CSS, the last that claims a character has it.
  const sliceOf = (code: number): Slice | undefined =>
    index.findLast(({ ranges }) => ranges.some(([first, last]) => first <= code && code <= last));
  return [...new Set([...new Set(text)].flatMap((character) => sliceOf(character.codePointAt(0) ?? 0) ?? []))];
}

async function readIndex(font: FontNumber): Promise<Slice[]> {
  const { css, urls } = await FONTS[font].load();
  const faces = [...css.matchAll(/(\/files\/[\w-]+\.woff2)[^}]*?unicode-range:\s*([^;}]+)/g)];
  const slices = faces.flatMap(([, file = "", unicodeRange = ""]) => {
    const url = Object.entries(urls).find(([path]) => path.endsWith(file))?.[1];
    const ranges = [...unicodeRange.matchAll(/U\+(\w+)(?:-(\w+))?/gi)].map(
      ([, first = "", last = first]): [number, number] => [Number.parseInt(first, 16), Number.parseInt(last, 16)],
    );
    return url ? { font, url, unicodeRange: unicodeRange.trim(), ranges } : [];
  });
  const index = indices.get(font) ?? slices;
  indices.set(font, index);
  return index;
}

/** A font for names is also given to the page, which shows text in a font of its own. */
export function bytesOf(slice: Slice): Promise<ArrayBuffer> {
  const download = async (): Promise<ArrayBuffer> => {
    const response = await fetch(slice.url);
    if (!response.ok) throw new Error(response.statusText);
    const [bytes, { family, weight }] = [await response.arrayBuffer(), FONTS[slice.font]];
    if (slice.font !== TEXT_FONT) {
      document.fonts.add(await new FontFace(family, bytes, { weight, unicodeRange: slice.unicodeRange }).load());
    }
    return bytes;
  };
  return once(fetched, slice, download).catch(unavailable);
}

function unavailable(cause: unknown): never {
  throw new Error(t("字体没有下载下来，请检查网络后重试。", "A font did not download. Try again."), { cause });
}
