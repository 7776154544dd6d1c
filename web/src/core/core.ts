// The page's side of a worker that runs the core.
//
// Invariant: a worker holds only a copy of the files, so one that hangs or panics is thrown away, and the next job
// starts another.

import type { Diagnostic, Replies } from "../../generated/replies";
import type { Requests } from "../../generated/requests";
import writingJobs from "../../generated/writing-jobs.json";
import { lang } from "../ui/language";
import { CORES, type Size } from "./modules";
import { turns } from "./promises";
import { Stopped, Thread } from "./thread";
import type { Change, CoreWorker } from "./worker";

/** By path from the pack's folder. Text is a string, and anything else is bytes. Neither is changed in place. */
export type Files = ReadonlyMap<string, string | Uint8Array>;

/** The core would not do the job, for a reason that the author can mend. */
export class Refusal extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

export { Stopped };

export interface Progress<Reply> {
  done: number;
  total: number;
  /** What the job would reply if it ended now. */
  soFar: Reply | null;
}

interface Running {
  thread: Thread<CoreWorker>;
  size: Size;
  /** Those that it has been given. */
  files: Files;
}

export class Core {
  #running?: Running;
  readonly #inTurn = turns();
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
    return this.#inTurn(async () => {
      if (stops !== this.#stops) throw new Stopped();
      const running = this.#runningFor(writingJobs.includes(job) ? "writing" : "whole");
      const changes = changesBetween(running.files, files);
      running.files = files;
      const json = await running.thread.call(
        (remote) => remote.run(lang.peek(), changes, job, JSON.stringify(request)),
        seconds,
        (progress) => onProgress?.(JSON.parse(progress)),
      );
      const outcome = JSON.parse(json);
      if ("refusal" in outcome) throw new Refusal(outcome.refusal);
      return outcome.reply;
    });
  }

  /** Ends the job in hand, and those that wait. */
  stop(): void {
    this.#stops += 1;
    this.#running?.thread.end();
  }

  #runningFor(size: Size): Running {
    const old = this.#running;
    if (old && !old.thread.ended && [size, "whole"].includes(old.size)) return old;
    old?.thread.end();
    const thread = new Thread<CoreWorker>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }), {
      called: ["规则引擎", "The engine"],
      moduleUrl: CORES[size],
      start: (remote, module) => remote.start(module, size),
      onEnd: this.onLost,
    });
    this.#running = { thread, size, files: new Map() };
    return this.#running;
  }
}

function changesBetween(old: Files, now: Files): Change[] {
  const paths = [...new Set([...old.keys(), ...now.keys()])];
  return paths.filter((path) => old.get(path) !== now.get(path)).map((path) => [path, now.get(path)]);
}
