// The WebAssembly modules, each downloaded and compiled once for all the workers.

import { wrap } from "comlink";
import wholeUrl from "../../generated/sgs_wasm_bg.wasm.xz?url";
import writingUrl from "../../generated/sgs_wasm_writing_bg.wasm.xz?url";
import { once } from "./promises";
import type { Unpack } from "./unpacking";

/** The core comes in two sizes: one for writing, which the first screen needs, and the whole, which also plays games. */
export const CORES = { writing: writingUrl, whole: wholeUrl };

export type Size = keyof typeof CORES;

const modules = new Map<string, Promise<WebAssembly.Module>>();

export function compiled(url: string): Promise<WebAssembly.Module> {
  return once(modules, url, () => unpacked(url));
}

function unpacked(url: string): Promise<WebAssembly.Module> {
  const worker = new Worker(new URL("./unpacking.ts", import.meta.url), { type: "module" });
  return new Promise<WebAssembly.Module>((resolve, reject) => {
    worker.addEventListener("error", reject);
    wrap<Unpack>(worker)(url).then(resolve, reject);
  }).finally(() => worker.terminate());
}
