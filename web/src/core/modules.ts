// The core comes in two sizes: one for writing, which the first screen needs, and the whole, which also plays games.

import { wrap } from "comlink";
import type { Requests } from "../../generated/requests";
import wholeUrl from "../../generated/sgs_wasm_bg.wasm.xz?url";
import writingUrl from "../../generated/sgs_wasm_writing_bg.wasm.xz?url";
import writingJobs from "../../generated/writing-jobs.json";
import { t } from "../ui/language";
import type { Unpack } from "./unpacking";

export type Size = "writing" | "whole";

const compiled = new Map<Size, Promise<WebAssembly.Module>>();

export function sizeFor(job: keyof Requests): Size {
  return writingJobs.includes(job) ? "writing" : "whole";
}

/** Compiled once, for all the workers. */
export function coreModule(size: Size): Promise<WebAssembly.Module> {
  const module =
    compiled.get(size) ??
    unpacked(size === "whole" ? wholeUrl : writingUrl).catch((cause: unknown) => {
      compiled.delete(size);
      throw new Error(t("规则引擎没有下载下来，请检查网络后重试。", "The engine did not download. Try again."), {
        cause,
      });
    });
  compiled.set(size, module);
  return module;
}

function unpacked(url: string): Promise<WebAssembly.Module> {
  const worker = new Worker(new URL("./unpacking.ts", import.meta.url), { type: "module" });
  return new Promise<WebAssembly.Module>((resolve, reject) => {
    worker.addEventListener("error", reject);
    wrap<Unpack>(worker)(url).then(resolve, reject);
  }).finally(() => worker.terminate());
}
