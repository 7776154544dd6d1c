import { Refusal, Stopped } from "../core/core";
import { notify } from "../ui/notices";

/** In the author's words, with the repair if there is one. */
export function describe(error: unknown): string {
  if (error instanceof Refusal) return [error.message, error.diagnostic.help].filter(Boolean).join(" — ");
  return error instanceof Error ? error.message : String(error);
}

/** For a job whose failure has no place of its own on the page. */
export function report(error: unknown): void {
  if (!(error instanceof Stopped)) notify(describe(error), "bad");
}
