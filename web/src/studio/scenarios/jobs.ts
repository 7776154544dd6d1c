// The workers of this view, and following a job of theirs.

import { useEffect, useState } from "preact/hooks";
import type { ScenarioFile } from "../../../generated/replies";
import { fromBase64 } from "../../core/base64";
import { Stopped } from "../../core/core";
import { lang, t } from "../../ui/language";
import { change, files, newCore } from "../work";

/** For the table that is being set or played. */
export const bench = newCore();
/** For the scenarios that are kept. */
export const runner = newCore();

export interface Job<T> {
  /** The last that came, even while another is awaited. */
  value?: T;
  error?: unknown;
  busy: boolean;
}

/** Asks again whenever the pack, the language or one of `inputs` changes. */
export function useJob<T>(ask: () => Promise<T>, inputs: unknown[]): Job<T> {
  const wanted = [files.value, lang.value, ...inputs];
  const [done, setDone] = useState<{ value?: T; error?: unknown; inputs?: unknown[] }>({});
  useEffect(() => {
    let isWanted = true;
    ask().then(
      (value) => isWanted && setDone({ value, inputs: wanted }),
      (error: unknown) => isWanted && !(error instanceof Stopped) && setDone({ error, inputs: wanted }),
    );
    return () => {
      isWanted = false;
    };
  }, wanted);
  return { value: done.value, error: done.error, busy: wanted.some((input, at) => input !== done.inputs?.[at]) };
}

/** Makes the changes that a job gives, unless one of those files has changed while it worked. */
export async function edit(job: () => Promise<ScenarioFile[]>): Promise<void> {
  const before = files.peek();
  const changed = await job();
  if (changed.some(({ path }) => before.get(path) !== files.peek().get(path))) {
    throw new Error(t("文件刚刚有了别的改动，请再试一次。", "The file has just changed. Try again."));
  }
  change(Object.fromEntries(changed.map(({ path, text, bytes }) => [path, text ?? fromBase64(bytes ?? "")])));
}
