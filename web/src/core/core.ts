// The page's side of a worker that runs the core.
//
// Invariant: a worker holds only a copy of the files, so one that hangs or panics is thrown away, and the next job
// starts another.

import { type Remote, wrap } from "comlink";
import type { Diagnostic, Replies } from "../../generated/replies";
import type { Requests } from "../../generated/requests";
import { lang, t } from "../ui/language";
import { coreModule, type Size, sizeFor } from "./modules";
import type { Change, CoreWorker } from "./worker";

/** By path from the pack's folder. Text is a string, and anything else is bytes. Neither is changed in place. */
export type Files = ReadonlyMap<string, string | Uint8Array>;

/** The core would not do the job, for a reason that the author can mend. */
export class Refusal extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

/** `stop` was called. It needs no report. */
export class Stopped extends Error {}

export interface Progress<Reply> {
  done: number;
  total: number;
  /** What the job would reply if it ended now. */
  soFar: Reply | null;
}

interface Running {
  worker: Worker;
  remote: Remote<CoreWorker>;
  size: Size;
  module: WebAssembly.Module;
  files: Files;
  /** Rejects the job that it is doing. */
  abandon?: (reason: Error) => void;
}

export class Core {
  #running?: Running;
  #queue: Promise<unknown> = Promise.resolve();
  #stops = 0;

  /** `files` is asked before each job. `onLost` is told when whatever the worker kept between jobs is gone. */
  constructor(
    private readonly files: () => Files,
    private readonly onLost?: () => void,
  ) {}

  /** Jobs run one at a time, in order. One that is silent for more than `seconds` costs the worker. */
  call<J extends keyof Requests>(
    job: J,
    request: Requests[J],
    seconds = 30,
    onProgress?: (progress: Progress<Replies[J]>) => void,
  ): Promise<Replies[J]> {
    const [files, stops] = [this.files(), this.#stops];
    const reply = this.#queue.then(async () => {
      const size = this.#running?.size === "whole" ? "whole" : sizeFor(job);
      const module = await coreModule(size);
      if (stops !== this.#stops) throw new Stopped();
      if (this.#running?.size !== size) this.#discard(new Stopped());
      this.#running ??= this.#start(size, module);
      const hear = (progress: string): void => onProgress?.(JSON.parse(progress));
      const outcome = JSON.parse(await this.#run(this.#running, files, job, JSON.stringify(request), seconds, hear));
      if ("refusal" in outcome) throw new Refusal(outcome.refusal);
      return outcome.reply;
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** Ends the job in hand, and those that wait. */
  stop(): void {
    this.#stops += 1;
    this.#discard(new Stopped());
  }

  #run(
    running: Running,
    files: Files,
    job: string,
    request: string,
    seconds: number,
    hear: (progress: string) => void,
  ): Promise<string> {
    const changes = changesBetween(running.files, files);
    running.files = files;
    const watch = (): number => window.setTimeout(() => this.#discard(tooSlow(seconds)), seconds * 1000);
    let timer = watch();
    running.worker.onmessage = ({ data }): void => {
      if (!data.progress || running !== this.#running) return;
      clearTimeout(timer);
      timer = watch();
      hear(data.progress);
    };
    return new Promise<string>((resolve, reject) => {
      running.abandon = reject;
      running.remote
        .run(running.size, running.module, lang.peek(), changes, job, request)
        .then(resolve, (cause) => this.#discard(broke(cause)));
    }).finally(() => clearTimeout(timer));
  }

  #start(size: Size, module: WebAssembly.Module): Running {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("error", (event) => this.#discard(broke(event.message)));
    return { worker, remote: wrap<CoreWorker>(worker), size, module, files: new Map() };
  }

  #discard(reason: Error): void {
    const running = this.#running;
    if (!running) return;
    this.#running = undefined;
    running.worker.terminate();
    running.abandon?.(reason);
    this.onLost?.();
  }
}

function changesBetween(old: Files, now: Files): Change[] {
  const paths = [...new Set([...old.keys(), ...now.keys()])];
  return paths.filter((path) => old.get(path) !== now.get(path)).map((path) => [path, now.get(path)]);
}

function tooSlow(seconds: number): Error {
  return new Error(
    t(
      `过了 ${seconds} 秒还没有算完，已经停下。作品没有受到影响。`,
      `It was stopped after ${seconds} seconds. Your work is untouched.`,
    ),
  );
}

function broke(cause: unknown): Error {
  return new Error(
    t(
      `规则引擎出错了（${cause}），会重新启动。作品没有受到影响。`,
      `The engine failed (${cause}), and will start again. Your work is untouched.`,
    ),
    { cause },
  );
}
