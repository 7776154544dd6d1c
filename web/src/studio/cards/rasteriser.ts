// A worker that reads pictures and makes PNG files. Each task has its own, and ends it.

import type { CardToDraw, PrintedCard } from "../../../generated/replies";
import renderUrl from "../../../generated/sgs_wasm_render_bg.wasm.xz?url";
import type { Files } from "../../core/core";
import { once } from "../../core/promises";
import { Thread } from "../../core/thread";
import { lang } from "../../ui/language";
import type { Slice } from "./fonts/slices";
import type { RasterWorker } from "./raster.worker";
import { isSvg, picturesOf, type Stored } from "./stored";
import { DRAWING, type Layout, typesetter } from "./typesetter";

export class Rasteriser {
  readonly #thread = new Thread<RasterWorker>(
    new Worker(new URL("./raster.worker.ts", import.meta.url), { type: "module" }),
    { called: DRAWING, moduleUrl: renderUrl, start: (remote, module) => remote.start(module, lang.peek()) },
  );
  readonly #slices = new Set<Slice>();
  readonly #sizes = new Map<string, Promise<number[]>>();

  /** Gives its width and height, or fails with why it cannot be on a card. `name` is what that calls it. */
  addPicture({ address, bytes }: Pick<Stored, "address" | "bytes">, name: string): Promise<number[]> {
    return once(this.#sizes, address, async () => {
      // The words in an SVG are turned into shapes as it is read.
      const source = isSvg(bytes) ? new TextDecoder().decode(bytes) : "";
      if (source.includes("<text")) {
        const texts = new DOMParser().parseFromString(source, "image/svg+xml").querySelectorAll("text");
        const words = [...texts].map((text) => text.textContent).join("");
        await this.#loadFonts([words], words);
      }
      return this.#thread.call((remote) => remote.addPicture(address, name, bytes));
    });
  }

  /** Of one card, or with a caption, of a sheet. A picture that cannot be used is an error. */
  async png(cards: CardToDraw[], files: Files, caption?: string): Promise<{ png: Uint8Array; layouts: Layout[] }> {
    const [requests, layouts]: [string[], Layout[]] = [[], []];
    for (const drawn of cards) {
      const [{ card, problems }, pictures] = [drawn, picturesOf(drawn, files)];
      if (problems[0]) throw new Error(`${problems[0].message} — ${problems[0].help}`);
      await Promise.all(pictures.map((it, at) => it && this.addPicture(it, card.layers[at]?.picture ?? "")));
      let layout: Layout;
      // The fonts decide what fits, and so which characters are needed.
      do layout = await typesetter().layout(card);
      while (await this.#loadFonts(layout.names, layout.characters + (caption ?? "")));
      requests.push(JSON.stringify({ card, addresses: pictures.map((it) => it?.address ?? null) }));
      layouts.push(layout);
    }
    return { png: await this.#thread.call((remote) => remote.png(requests, caption)), layouts };
  }

  async template(card: PrintedCard, format: "png" | "svg"): Promise<Uint8Array> {
    await this.#loadFonts((await typesetter().layout(card)).names, "");
    return this.#thread.call((remote) => remote.template(JSON.stringify(card), format === "png"));
  }

  /** Whatever it is doing fails with `Stopped`. */
  stop(): void {
    this.#thread.end();
  }

  /** True if any slice was new. */
  async #loadFonts(names: string[], characters: string): Promise<boolean> {
    const needed = await this.#thread.meanwhile(typesetter().loadFonts(names, characters));
    const fresh = [...needed].filter(([slice]) => !this.#slices.has(slice));
    for (const [slice] of fresh) this.#slices.add(slice);
    await Promise.all(fresh.map(([{ font }, bytes]) => this.#thread.call((remote) => remote.addSlice(font, bytes))));
    return fresh.length > 0;
  }
}

export function withRasteriser<T>(task: (rasteriser: Rasteriser) => Promise<T>): Promise<T> {
  const rasteriser = new Rasteriser();
  return task(rasteriser).finally(() => rasteriser.stop());
}
