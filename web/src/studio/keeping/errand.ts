// Jobs that bring packs in or take them out. Each has a worker of its own, so a pack that hangs the usual one can still
// be left, or taken away.

import type { Replies, WholeFile } from "../../../generated/replies";
import type { Requests } from "../../../generated/requests";
import { fromBase64 } from "../../core/base64";
import { Core, type Files } from "../../core/core";

/** Drafting a long table is the slowest of them. */
const SECONDS = 300;

export async function errand<J extends keyof Requests>(
  files: Files,
  job: J,
  request: Requests[J],
  signal?: AbortSignal,
): Promise<Replies[J]> {
  const core = new Core(() => files);
  signal?.addEventListener("abort", () => core.stop());
  try {
    return await core.call(job, request, SECONDS);
  } finally {
    core.stop();
  }
}

export function filesOf(whole: WholeFile[]): Files {
  return new Map(whole.map((file) => [file.path, "text" in file ? file.text : fromBase64(file.bytes)]));
}
