// Reading the form and its verdicts again whenever the files change.

import { useEffect, useState } from "preact/hooks";
import type { Diagnostic, Form, FormSkillReview } from "../../../generated/replies";
import { lang } from "../../ui/language";
import { core, files, packId } from "../work";
import { identityOf, isBusy, shown } from "./edits";

interface Reading<T> {
  /** The last that was read. It stays while a later reading is under way, or has failed. */
  value?: T;
  failure?: unknown;
  retry: () => void;
}

export interface Reviews {
  /** By the identity of each skill. */
  skills: Map<number, FormSkillReview>;
  errors: Diagnostic[];
}

/** In milliseconds. Typing in the code changes the files at every key. */
const PAUSE = 120;

export function useForm(): Reading<Form> {
  const [pack, now, last] = [packId.value, files.value, shown.value];
  const isCurrent = last?.pack === pack && last.files === now;
  const { failure, retry } = useJob(!isCurrent, [now], async () => {
    const form = await core.call("form", {});
    if (files.peek() === now) shown.value = { pack, files: now, form };
  });
  return { value: last?.pack === pack ? last.form : undefined, failure: isCurrent ? undefined : failure, retry };
}

export function useReviews(general: string): Reading<Reviews> {
  const now = files.value;
  return useJob(!isBusy() && shown.value?.files === now, [now, general, lang.value], async () => {
    const { skills, errors } = await core.call("review_form", { general });
    return { skills: new Map(skills.map((skill) => [identityOf("skill", skill.name), skill])), errors };
  });
}

/** Only the outcome of the latest run counts. */
function useJob<T>(isDue: boolean, inputs: unknown[], run: () => Promise<T>): Reading<T> {
  const [outcome, setOutcome] = useState<{ value?: T; failure?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    if (!isDue) return;
    let isLatest = true;
    const start = (): void =>
      void run().then(
        (value) => isLatest && setOutcome({ value }),
        (failure: unknown) => isLatest && setOutcome(({ value }) => ({ value, failure })),
      );
    const timer = setTimeout(start, outcome.value === undefined ? 0 : PAUSE);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [isDue, attempt, ...inputs]);
  return { ...outcome, retry: () => setAttempt(attempt + 1) };
}
