// The core, in a thread of its own.

import { expose } from "comlink";
import * as whole from "../../generated/sgs_wasm.js";
import * as writing from "../../generated/sgs_wasm_writing.js";
import type { Size } from "./modules";

export type Change = [path: string, content: string | Uint8Array | undefined];

let core: whole.Core;

const worker = {
  async start(module: WebAssembly.Module, size: Size) {
    const { default: init, Core } = { whole, writing }[size];
    await init({ module_or_path: module });
    core = new Core("");
  },
  run(locale: string, changes: Change[], job: string, request: string) {
    core.setLocale(locale);
    for (const [path, content] of changes) {
      core.write(path, typeof content === "string" ? new TextEncoder().encode(content) : content);
    }
    return core.run(job, request);
  },
};

export type CoreWorker = typeof worker;

Object.assign(globalThis, { sgsProgress: (progress: string): void => postMessage({ progress }) });
expose(worker);
