// Copying from the library into the open pack.

import { signal } from "@preact/signals";
import { t } from "../../ui/language";
import { notify } from "../../ui/notices";
import { report } from "../report";
import { go } from "../route";
import { change, core, files, general, packId } from "../work";

export const isCopying = signal(false);

/** Then goes to the copy: in the form if a general has it, and otherwise in the code. */
export async function copyIn(id: string): Promise<void> {
  isCopying.value = true;
  try {
    const [pack, before] = [packId.peek(), files.peek()];
    const copied = await core.call("library_copy", { id, onto: general.peek() });
    if (packId.peek() !== pack) return;
    // Its changes are whole files, so they would undo whatever was typed meanwhile.
    if (files.peek() !== before) return await copyIn(id);
    change(copied.changes);
    const { name, given_to: owner, brought, notes } = copied;
    const done = owner
      ? t(`已把“${name}”加给${owner}。`, `${owner} now has ${name}.`)
      : t(`已复制为“${name}”。`, `Copied as ${name}.`);
    const also = t(`它用到的“${brought.join("”“")}”也一并复制了。`, `It needs ${brought.join(", ")}, copied too.`);
    notify([done, ...(brought.length > 0 ? [also] : []), ...notes].join(t("", " ")));
    const shown = copied.is_general ? name : owner;
    if (!shown) return go("code", { file: copied.file, line: `${copied.line}` });
    general.value = shown;
    go("general");
  } catch (error) {
    report(error);
  } finally {
    isCopying.value = false;
  }
}
