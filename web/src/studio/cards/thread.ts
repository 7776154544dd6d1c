// A worker that runs one of the two drawing modules. One that hangs or panics is ended, and so are its calls.

import { type Remote, wrap } from "comlink";
import { Stopped } from "../../core/core";
import { lang, t } from "../../ui/language";

interface Startable {
  start: (module: WebAssembly.Module, locale: string) => Promise<void>;
}

/** A module has refused what it was given, and is none the worse. */
export class Unusable extends Error {}

/** For one call. */
const SECONDS = 90;

const modules = new Map<string, Promise<WebAssembly.Module>>();

export class Thread<W extends Startable> {
  /** Why it is over, once it is. */
  ended?: Error;
  readonly #remote: Remote<W>;
  readonly #started: Promise<void>;
  /** Each rejects a call that has not been answered. */
  readonly #waiting = new Set<(reason: Error) => void>();

  constructor(
    private readonly worker: Worker,
    moduleUrl: string,
  ) {
    this.#remote = wrap<W>(worker);
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.end(event.message ? broke(event.message) : unavailable(event));
    });
    this.#started = once(modules, moduleUrl, () => WebAssembly.compileStreaming(fetch(moduleUrl))).then(
      (module) =>
        wrap<Startable>(worker)
          .start(module, lang.peek())
          .catch((cause) => this.end(broke(cause))),
      (cause: unknown) => this.end(unavailable(cause)),
    );
  }

  async call<T>(ask: (remote: Remote<W>) => Promise<T>): Promise<T> {
    await this.meanwhile(this.#started);
    const timer = setTimeout(() => this.end(broke(t("太久没有画完", "it took too long"))), SECONDS * 1000);
    const answer = ask(this.#remote).catch((cause: unknown) => {
      // A module's own refusals are plain errors. After any other kind its memory cannot be trusted.
      if (cause instanceof Error && cause.name === "Error") throw new Unusable(cause.message);
      this.end(broke(cause));
      throw this.ended;
    });
    return this.meanwhile(answer).finally(() => clearTimeout(timer));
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
    this.ended ??= reason;
    this.worker.terminate();
    for (const abandon of this.#waiting) abandon(this.ended);
  }
}

interface Memory<K, V> {
  get: (key: K) => V | undefined;
  set: (key: K, value: V) => unknown;
  delete: (key: K) => unknown;
}

/** What fails is tried again the next time. */
export function once<K, V>(done: Memory<K, Promise<V>>, key: K, work: () => Promise<V>): Promise<V> {
  const result =
    done.get(key) ??
    work().catch((error: unknown) => {
      done.delete(key);
      throw error;
    });
  done.set(key, result);
  return result;
}

function unavailable(cause: unknown): Error {
  return new Error(t("绘图模块没有下载下来，请检查网络后重试。", "The drawing module did not download. Try again."), {
    cause,
  });
}

function broke(cause: unknown): Error {
  return new Error(
    t(
      `绘图出错了（${cause}），请重试。作品没有受到影响。`,
      `Drawing failed (${cause}). Try again. Your work is untouched.`,
    ),
    { cause },
  );
}
