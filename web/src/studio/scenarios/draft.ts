// The table that the author has set, and the moves made at it. They last as long as the tab, through a reload.

import { effect, signal } from "@preact/signals";
import type { TrialTable } from "../../../generated/replies";
import type { AnyScenario, TrialMove } from "../../../generated/requests";
import { note, recallJson } from "../../ui/notes";
import { go } from "../route";
import { packId } from "../work";
import { bench } from "./jobs";

export interface Draft {
  pack: string;
  /** Whether the author has done nothing with it yet. */
  untouched: boolean;
  table: TrialTable;
  moves: TrialMove[];
  playing: boolean;
}

const KEY = "trial.1";

export const draft = signal(recallJson<Draft>("sessionStorage", KEY));

// A full store costs only the table, at the next reload.
effect(() => void note("sessionStorage", KEY, JSON.stringify(draft.value)));

export function update(changes: Partial<Draft>): void {
  const now = draft.peek();
  if (now) draft.value = { ...now, untouched: false, ...changes };
}

function lay(table: TrialTable, untouched: boolean): void {
  draft.value = { pack: packId.peek(), untouched, table, moves: [], playing: false };
}

export async function layFor(name: string | undefined): Promise<void> {
  lay(await bench.call("starting_table", { general: name }), true);
}

export async function layFrom(scenario: AnyScenario): Promise<void> {
  lay(await bench.call("scenario_table", scenario), false);
  go("scenarios");
}
