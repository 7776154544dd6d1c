// A long search, made one skill at a time, so that what it has found is kept when it is stopped. It goes on while the
// author is in another view.

import { effect, signal } from "@preact/signals";
import { type Core, type Files, Stopped } from "../../core/core";
import { files, newCore, packId } from "../work";

export interface Searched<T> {
  found: T[];
  /** From 0 to 1. */
  progress: number;
  /** What it is working on. Absent once it has ended. */
  working?: string;
  error?: unknown;
  /** As they were when it began. */
  files: Files;
}

/** `tell` takes how much of this part is done, from 0 to 1. */
export type Part<T> = [name: string, work: (core: Core, tell: (done: number) => void) => Promise<T[]>];

export class Search<T> {
  readonly state = signal<Searched<T> | undefined>(undefined);
  readonly #core = newCore();

  constructor() {
    effect(() => {
      void packId.value;
      this.stop();
      this.state.value = undefined;
    });
  }

  async start(parts: Part<T>[]): Promise<void> {
    this.state.value = { found: [], progress: 0, files: files.peek() };
    try {
      for (const [index, [working, work]] of parts.entries()) {
        const tell = (done: number): void => this.#set({ working, progress: (index + done) / parts.length });
        tell(0);
        const found = await work(this.#core, tell);
        this.#set({ found: [...(this.state.peek()?.found ?? []), ...found] });
      }
      this.#set({ progress: 1, working: undefined });
    } catch (error) {
      this.#set({ error: error instanceof Stopped ? undefined : error, working: undefined });
    }
  }

  stop(): void {
    this.#core.stop();
  }

  drop(gone: T[]): void {
    this.#set({ found: this.state.peek()?.found.filter((item) => !gone.includes(item)) });
  }

  #set(changes: Partial<Searched<T>>): void {
    const now = this.state.peek();
    if (now) this.state.value = { ...now, ...changes };
  }
}
