// Reading the form and its verdicts again whenever the files change.

import type { Diagnostic, Form, FormSkillReview } from "../../../generated/replies";
import { type Loaded, useLoaded } from "../../ui/loading";
import { core, files, packId } from "../work";
import { identityOf, isBusy, shown } from "./edits";

export interface Reviews {
  /** By the identity of each skill. */
  skills: Map<number, FormSkillReview>;
  errors: Diagnostic[];
}

/** The last that was read stays while a later reading is under way, or has failed. */
export function useForm(): { form?: Form; error?: unknown; retry: () => void } {
  const [pack, now, last] = [packId.value, files.value, shown.value];
  const isCurrent = last?.pack === pack && last.files === now;
  const read = async (): Promise<void> => {
    if (files.peek() !== now) return;
    const form = await core.call("form", {});
    if (files.peek() === now) shown.value = { pack, files: now, form };
  };
  const { error, retry } = useLoaded(read, [now], { when: !isCurrent });
  return { form: last?.pack === pack ? last.form : undefined, error: isCurrent ? undefined : error, retry };
}

export function useReviews(general: string): Loaded<Reviews> {
  const now = files.value;
  const read = async (): Promise<Reviews> => {
    const { skills, errors } = await core.call("review_form", { general });
    return { skills: new Map(skills.map((skill) => [identityOf("skill", skill.name), skill])), errors };
  };
  return useLoaded(read, [now, general], { when: !isBusy() && shown.value?.files === now });
}
