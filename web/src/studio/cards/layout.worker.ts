// The layout module, in a thread of its own.

import { expose } from "comlink";
import init, { Typesetter } from "../../../generated/sgs_wasm_layout.js";

let typesetter: Typesetter;

const worker = {
  async start(module: WebAssembly.Module) {
    await init({ module_or_path: module });
    typesetter = new Typesetter();
  },
  /** Gives the slice unpacked. */
  async addSlice(font: number, woff2: ArrayBuffer) {
    const { woff2Decode } = await import("woff-lib/woff2/decode");
    const bytes = await woff2Decode(woff2);
    typesetter.addSlice(font, bytes);
    return bytes;
  },
  covers: (font: number, text: string) => typesetter.covers(font, text),
  layout: (request: string) => typesetter.layout(request),
};

export type LayoutWorker = typeof worker;

expose(worker);
