// The one worker that lays out every card, and finds which slices of the fonts each needs.
//
// Invariant: it holds only copies of fonts, so after it has died the next job starts another.

import type { PrintedCard } from "../../../generated/replies";
import layoutUrl from "../../../generated/sgs_wasm_layout_bg.wasm.xz?url";
import { once } from "../../core/promises";
import { Thread } from "../../core/thread";
import { bytesOf, type FontNumber, NAME_FONTS, type Slice, slicesFor, TEXT_FONT } from "./fonts/slices";
import type { LayoutWorker } from "./layout.worker";

export interface Layout {
  /** It links to its pictures by their addresses. */
  svg: string;
  /** Whether some words did not fit. */
  cut: boolean;
  /** The characters that none of the slices so far has. */
  lacking: string;
  /** What it has in the fonts for names, and in that for text. */
  names: string[];
  characters: string;
}

/** The address of a layer's picture, with its width and height. */
export type Linked = [address: string, size: number[]];

export const DRAWING = ["绘图模块", "The drawing module"] as const;

class Typesetter {
  readonly thread = new Thread<LayoutWorker>(
    new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" }),
    { called: DRAWING, moduleUrl: layoutUrl, start: (remote, module) => remote.start(module) },
  );
  /** Each gives its slice unpacked. */
  readonly #slices = new Map<Slice, Promise<Uint8Array>>();

  /** With whatever fonts it has so far. */
  async layout(card: PrintedCard, pictures: (Linked | null)[] = []): Promise<Layout> {
    return JSON.parse(await this.thread.call((remote) => remote.layout(JSON.stringify({ card, pictures }))));
  }

  /** Fetches the slices for these names, and for these characters of text, and gives them unpacked. */
  async loadFonts(names: string[], characters: string): Promise<Map<Slice, Uint8Array>> {
    const needed = new Map<Slice, Uint8Array>();
    const add = async (slice: Slice): Promise<Uint8Array> => {
      const woff2 = await bytesOf(slice);
      return this.thread.call((remote) => remote.addSlice(slice.font, woff2));
    };
    const load = async (font: FontNumber, text: string): Promise<boolean> => {
      const slices = await slicesFor(font, text);
      await Promise.all(slices.map(async (it) => needed.set(it, await once(this.#slices, it, () => add(it)))));
      return this.thread.call((remote) => remote.covers(font, text));
    };
    const through = async (fonts: FontNumber[], text: string): Promise<void> => {
      for (const font of fonts) if (await load(font, text)) return;
    };
    const forText = async (): Promise<void> => {
      if (await load(TEXT_FONT, characters)) return;
      await Promise.all([...new Set(characters)].map((it) => through([TEXT_FONT, ...NAME_FONTS], it)));
    };
    await Promise.all([forText(), ...names.map((name) => through([...NAME_FONTS, TEXT_FONT], name))]);
    return needed;
  }
}

let current: Typesetter | undefined;

export type { Typesetter };

export function typesetter(): Typesetter {
  if (!current || current.thread.ended) current = new Typesetter();
  return current;
}
