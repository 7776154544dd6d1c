// The render module, in a thread of its own.

import { expose } from "comlink";
import init, { Rasteriser } from "../../../generated/sgs_wasm_render.js";

let rasteriser: Rasteriser;

const worker = {
  async start(module: WebAssembly.Module, locale: string) {
    await init({ module_or_path: module });
    rasteriser = new Rasteriser(locale);
  },
  addSlice: (font: number, bytes: Uint8Array) => rasteriser.addSlice(font, bytes),
  addPicture: (address: string, name: string, bytes: Uint8Array) => [...rasteriser.addPicture(address, name, bytes)],
  png: (requests: string[], caption?: string) => rasteriser.png(requests, caption),
  template: (card: string, asPng: boolean) => rasteriser.template(card, asPng),
};

export type RasterWorker = typeof worker;

expose(worker);
