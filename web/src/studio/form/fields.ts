// What each field of the form holds in the source.

import type { Form } from "../../../generated/replies";
import type { Waiting } from "./edits";

/** That of the field that an edit is for, as JSON. Absent if the form has no such field. */
export function storedIn(form: Form, { general: key, skill: name, edit }: Waiting): string | undefined {
  const general = form.generals.find((other) => other.key === key);
  const skill = form.generals.flatMap(({ skills }) => skills).find((other) => other.place && other.name === name);
  const fields: Record<string, unknown> = {
    ...general,
    nameGeneral: general?.name,
    female: general?.is_female,
    text: skill?.text,
  };
  return JSON.stringify(fields[edit.do]);
}
