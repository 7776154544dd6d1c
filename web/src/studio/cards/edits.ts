// Changes to how a card looks. The core words each, in `pictures.toml` or in the source.

import type { PrintedPart } from "../../../generated/replies";
import type { Look, LookScope } from "../../../generated/requests";
import { Stopped } from "../../core/core";
import { turns } from "../../core/promises";
import { t } from "../../ui/language";
import { keepVersion } from "../keeping/versions";
import { change, core, files, packId } from "../work";
import type { Taken } from "./intake";

/** A table of `pictures.toml`. */
export interface Table {
  scope: LookScope;
  name: string;
}

type Changes = Parameters<typeof change>[0];

export const PLACEMENT_KEYS = { art: ["x", "y", "zoom"], figure: ["figure_x", "figure_y", "figure_zoom"] } as const;

const inTurn = turns();

/** A key that is null goes back to its default. */
export function changeLook(table: Table, look: Look): Promise<void> {
  return apply(() => lookChanges(table, look));
}

/** With no picture, the part is taken off the card. Only a frame can be for more than one general. */
export async function setPicture(table: Table, part: PrintedPart, picture?: Taken): Promise<void> {
  const pack = packId.peek();
  await keepVersion(t("更换图片之前", "Before a picture was changed"));
  await apply(async () => {
    const [changes, mark]: [Changes, number] = [{}, Math.floor(Math.random() * 2 ** 32)];
    let written: string | null = null;
    if (picture) {
      const name = part === "art" ? table.name : `${table.name || table.scope}-${part}`;
      const [path, file] = await core.call("place_for_picture", { name, mark, extension: picture.extension });
      [written, changes[file]] = [path, picture.bytes];
    }
    // Where the last picture was put says nothing of this one.
    const look: Look = Object.fromEntries(part === "frame" ? [] : PLACEMENT_KEYS[part].map((key) => [key, null]));
    if (part !== "art") return { ...changes, ...(await lookChanges(table, { ...look, [part]: written })) };
    const edited = await core.call("edit_form", { general: table.name, edit: { do: "art", value: written ?? "" } });
    return { ...changes, ...edited.changes, ...(await lookChanges(table, { ...look, over_frame: null })) };
  }, pack);
  await apply(
    async () => Object.fromEntries((await core.call("unused_pictures", {})).map((path) => [path, null])),
    pack,
  );
}

function lookChanges(table: Table, look: Look): Promise<Changes> {
  return core.call("change_look", { ...table, unset: Object.keys(look), set: look });
}

/** One at a time. Changes that were worked out from files that have since changed are worked out again. */
function apply(work: () => Promise<Changes>, pack = packId.peek()): Promise<void> {
  return inTurn(async () => {
    while (pack === packId.peek()) {
      const seen = files.peek();
      const changes = await work();
      if (files.peek() === seen) return change(changes);
    }
    throw new Stopped();
  });
}
