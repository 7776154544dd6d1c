// The workers of this view, and following a job of theirs.

import type { WholeFile } from "../../../generated/replies";
import { Stopped } from "../../core/core";
import { t } from "../../ui/language";
import { type Loaded, useLoaded } from "../../ui/loading";
import { filesOf } from "../keeping/errand";
import { change, files, newCore, packId } from "../work";

/** For the table that is being set or played. */
export const bench = newCore();
/** For the scenarios that are kept. */
export const runner = newCore();

/** Asks again whenever the pack, the language or one of `inputs` changes. */
export function useJob<T>(ask: () => Promise<T>, inputs: unknown[]): Loaded<T> {
  return useLoaded(ask, [files.value, ...inputs]);
}

/** Makes the changes that a job gives, unless one of those files has changed while it worked. */
export async function edit(job: () => Promise<WholeFile[]>): Promise<void> {
  const [pack, before] = [packId.peek(), files.peek()];
  const changed = await job();
  if (pack !== packId.peek()) throw new Stopped();
  if (changed.some(({ path }) => before.get(path) !== files.peek().get(path))) {
    throw new Error(t("文件刚刚有了别的改动，请再试一次。", "The file has just changed. Try again."));
  }
  change(Object.fromEntries(filesOf(changed)));
}
