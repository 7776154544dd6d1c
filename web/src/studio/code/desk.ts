// The sheets of the open pack, each with what is known of it.

import { effect } from "@preact/signals";
import type { CodeRange } from "../../../generated/replies";
import { packId } from "../work";
import { setup } from "./editor/setup";
import { Insight } from "./insight";
import { Sheet } from "./sheet";

/** By the file for a whole one, and by the name for a skill. */
export const desk = { files: new Map<string, Insight>(), skills: new Map<string, Insight>(), lastFile: "" };

effect(() => {
  packId.value;
  desk.files.clear();
  desk.skills.clear();
  desk.lastFile = "";
});

/** With a range, it shows only that part. */
export function newInsight(file: string, whole: string, range?: CodeRange): Insight {
  const insight: Insight = new Insight(
    new Sheet(file, whole, range ?? { from: 0, to: whole.length }, (sheet) => setup(sheet, () => insight, !range)),
  );
  return insight;
}
