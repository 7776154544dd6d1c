// Long jobs, each in a worker of its own. They go on while the author looks at another view.

import { effect, type Signal, signal } from "@preact/signals";
import type { Replies } from "../../../generated/replies";
import type { Requests } from "../../../generated/requests";
import { type Files, type Progress, Stopped } from "../../core/core";
import { files, newCore, packId } from "../work";

/** One game of an endless pack takes this long at the worst, on a slow phone. */
const SECONDS_OF_SILENCE = 120;
const MS_BETWEEN_DRAWINGS = 200;

export interface Run<Reply> {
  state: "running" | "done" | "stopped" | "failed";
  /** As they were when it began. */
  files: Files;
  done: number;
  total: number;
  reply?: Reply;
  error?: unknown;
}

export class Runner<J extends "balance" | "fuzz"> {
  readonly run: Signal<Run<Replies[J]> | undefined> = signal();
  readonly #core = newCore();

  constructor(private readonly job: J) {
    effect(() => {
      void packId.value;
      this.stop();
      this.run.value = undefined;
    });
  }

  async start(request: Requests[J]): Promise<void> {
    const run: Run<Replies[J]> = { state: "running", files: files.peek(), done: 0, total: 0 };
    const pack = packId.peek();
    let drawn = 0;
    const hear = ({ done, total, soFar }: Progress<Replies[J]>): void => {
      Object.assign(run, { done, total, reply: soFar ?? run.reply });
      if (performance.now() - drawn < MS_BETWEEN_DRAWINGS) return;
      drawn = performance.now();
      this.run.value = { ...run };
    };
    this.run.value = { ...run };
    try {
      run.reply = await this.#core.call(this.job, request, SECONDS_OF_SILENCE, hear);
      run.state = "done";
    } catch (error) {
      Object.assign(run, error instanceof Stopped ? { state: "stopped" } : { state: "failed", error });
    }
    // The worker's memory is worth more than its warm start.
    this.stop();
    if (pack === packId.peek()) this.run.value = run;
  }

  stop(): void {
    this.#core.stop();
  }
}

/** Pictures change no game. */
export function textsOf(pack: Files): Record<string, string> {
  return Object.fromEntries([...pack].filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

export function isOutdated(run: Run<unknown>): boolean {
  const [then, now] = [textsOf(run.files), textsOf(files.value)];
  return Object.keys({ ...then, ...now }).some((path) => then[path] !== now[path]);
}
