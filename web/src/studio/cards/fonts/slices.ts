// The fonts come in slices of a few hundred characters, and only those that a card needs are fetched.

import { once } from "../../../core/promises";
import { t } from "../../../ui/language";

/** By the numbers that the drawing modules give them: the font for text, and then those for names, best first. */
const FONTS = [
  { family: "Noto Sans SC", weight: "400", load: () => import("slices:@fontsource/noto-sans-sc/400") },
  { family: "Ma Shan Zheng", weight: "400", load: () => import("slices:@fontsource/ma-shan-zheng/400") },
  { family: "LXGW WenKai", weight: "700", load: () => import("slices:lxgw-wenkai-webfont/lxgwwenkai-bold") },
  // Its files of every weight call themselves Thin, and a card names a font as its files do.
  { family: "Noto Sans TC Thin", weight: "400", load: () => import("slices:@fontsource/noto-sans-tc/400") },
] as const;

export type FontNumber = 0 | 1 | 2 | 3;
export const TEXT_FONT = 0;
export const NAME_FONTS = [1, 2, 3] as const;

export interface Slice {
  font: FontNumber;
  url: string;
  ranges: [first: number, last: number][];
}

const indices = new Map<FontNumber, Promise<Slice[]>>();
const fetched = new Map<Slice, Promise<ArrayBuffer>>();

export async function slicesFor(font: FontNumber, text: string): Promise<Slice[]> {
  if (!text) return [];
  const index = await once(indices, font, () => readIndex(font)).catch(unavailable);
  // As in CSS, the last that claims a character has it.
  const sliceOf = (code: number): Slice | undefined =>
    index.findLast(({ ranges }) => ranges.some(([first, last]) => first <= code && code <= last));
  return [...new Set([...new Set(text)].flatMap((character) => sliceOf(character.codePointAt(0) ?? 0) ?? []))];
}

async function readIndex(font: FontNumber): Promise<Slice[]> {
  return (await FONTS[font].load()).default.map(([url, steps]) => {
    const ranges: Slice["ranges"] = [];
    for (let [at, last] = [0, 0]; at < steps.length; at += 2) {
      const first = last + (steps[at] ?? 0);
      last = first + (steps[at + 1] ?? 0);
      ranges.push([first, last]);
    }
    return { font, url, ranges };
  });
}

/** A font for names is also given to the page, which shows text in a font of its own. */
export function bytesOf(slice: Slice): Promise<ArrayBuffer> {
  const download = async (): Promise<ArrayBuffer> => {
    const response = await fetch(slice.url);
    if (!response.ok) throw new Error(response.statusText);
    const [bytes, { family, weight }] = [await response.arrayBuffer(), FONTS[slice.font]];
    if (slice.font !== TEXT_FONT) {
      const unicodeRange = slice.ranges.map((range) => `U+${range.map((code) => code.toString(16)).join("-")}`).join();
      document.fonts.add(await new FontFace(family, bytes, { weight, unicodeRange }).load());
    }
    return bytes;
  };
  return once(fetched, slice, download).catch(unavailable);
}

function unavailable(cause: unknown): never {
  throw new Error(t("字体没有下载下来，请检查网络后重试。", "A font did not download. Try again."), { cause });
}
