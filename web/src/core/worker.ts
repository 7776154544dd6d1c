// The core, in a thread of its own.

import { expose } from "comlink";
import init, { Core } from "../../generated/sgs_wasm.js";

export type Change = [path: string, content: string | Uint8Array | undefined];

let core: Core | undefined;

const worker = {
  async run(module: WebAssembly.Module, locale: string, changes: Change[], job: string, request: string) {
    await init({ module_or_path: module });
    core ??= new Core(locale);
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
