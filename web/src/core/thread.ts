// A worker that runs one WebAssembly module. One that hangs or panics is ended, and so are its calls.

import { type Remote, wrap } from "comlink";
import { t } from "../ui/language";
import { compiled } from "./modules";

/** It was ended on purpose. That needs no report. */
export class Stopped extends Error {}

/** A module has refused what it was given, and is none the worse. */
export class Unusable extends Error {}

interface Plan<W> {
  /** What the author is told that it is. */
  called: readonly [zh: string, en: string];
  moduleUrl: string;
  start: (remote: Remote<W>, module: WebAssembly.Module) => Promise<void>;
  onEnd?: () => void;
}

export class Thread<W> {
  /** Why it is over, once it is. */
  ended?: Error;
  readonly #remote: Remote<W>;
  readonly #started: Promise<void>;
  /** Each rejects a call that has not been answered. */
  readonly #waiting = new Set<(reason: Error) => void>();

  constructor(
    private readonly worker: Worker,
    private readonly plan: Plan<W>,
  ) {
    this.#remote = wrap<W>(worker);
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.end(event.message ? this.#broke(event.message) : this.#unavailable(event));
    });
    this.#started = compiled(plan.moduleUrl).then(
      (module) => plan.start(this.#remote, module).catch((cause: unknown) => this.end(this.#broke(cause))),
      (cause: unknown) => this.end(this.#unavailable(cause)),
    );
  }

  /** A call that neither answers nor tells of progress for `seconds` costs the worker. */
  async call<T>(ask: (remote: Remote<W>) => Promise<T>, seconds = 90, hear?: (json: string) => void): Promise<T> {
    await this.meanwhile(this.#started);
    const watch = (): number => window.setTimeout(() => this.end(tooSlow(seconds)), seconds * 1000);
    let timer = watch();
    const listen = ({ data }: MessageEvent): void => {
      if (!data.progress) return;
      clearTimeout(timer);
      timer = watch();
      hear?.(data.progress);
    };
    this.worker.addEventListener("message", listen);
    const answer = ask(this.#remote).catch((cause: unknown) => {
      // A module's own refusals are plain errors. After any other kind its memory cannot be trusted.
      if (cause instanceof Error && cause.name === "Error") throw new Unusable(cause.message);
      this.end(this.#broke(cause));
      throw this.ended;
    });
    return this.meanwhile(answer).finally(() => {
      clearTimeout(timer);
      this.worker.removeEventListener("message", listen);
    });
  }

  /** Waits for something, but no longer than it lives. */
  meanwhile<T>(awaited: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ended) reject(this.ended);
      this.#waiting.add(reject);
      void awaited.then(resolve, reject).finally(() => this.#waiting.delete(reject));
    });
  }

  end(reason: Error = new Stopped()): void {
    if (this.ended) return;
    this.ended = reason;
    this.worker.terminate();
    for (const abandon of this.#waiting) abandon(reason);
    this.plan.onEnd?.();
  }

  #unavailable(cause: unknown): Error {
    const [zh, en] = this.plan.called;
    return new Error(t(`${zh}没有下载下来，请检查网络后重试。`, `${en} did not download. Try again.`), { cause });
  }

  #broke(cause: unknown): Error {
    const [zh, en] = this.plan.called;
    const text = t(
      `${zh}出错了（${cause}），会重新启动。作品没有受到影响。`,
      `${en} failed (${cause}), and will start again. Your work is untouched.`,
    );
    return new Error(text, { cause });
  }
}

function tooSlow(seconds: number): Error {
  return new Error(
    t(
      `过了 ${seconds} 秒还没有算完，已经停下。作品没有受到影响。`,
      `It was stopped after ${seconds} seconds. Your work is untouched.`,
    ),
  );
}
