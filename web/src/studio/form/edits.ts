// The form as the source has it, and the edits that are on their way there.
//
// Invariants:
// - Edits reach the files one at a time, in the order in which they were made, whichever view is shown by then.
// - A reply is used only if the files are still those that it was worked out from. Otherwise the edit is done again.
// - What was typed stays here, and in the tab's store, until the files have it.
// - After a reload it takes the place only of what the author typed over. Another editor's change is asked about.

import { batch, effect, signal } from "@preact/signals";
import type { Form, FormEdited } from "../../../generated/replies";
import type { FormEdit } from "../../../generated/requests";
import { type Files, Refusal } from "../../core/core";
import { t } from "../../ui/language";
import { note, recallJson } from "../../ui/notes";
import { notify } from "../../ui/notices";
import { change, core, files, general, packId } from "../work";
import { storedIn } from "./fields";

/** What an edit is about, as source names it. */
export interface Target {
  general?: string;
  skill?: string;
}

/** One that gives a field its value. */
export type Filling = Extract<FormEdit, { value: unknown }>;

export interface Waiting extends Target {
  pack: string;
  edit: FormEdit;
  /** Why it is not in the files. It stays in its field until the author types again or retries. */
  failure?: unknown;
  /** For one from before a reload, what its field had in the source then. */
  over?: string;
  settle?: (outcome: Promise<FormEdited>) => void;
}

/** The field was changed elsewhere while the page was away. */
export class Collided extends Error {}

/** In milliseconds: the pause in typing that starts an edit, and the longest that one waits for a pause. */
const PAUSE = 300;
const LONGEST_WAIT = 2000;
const ATTEMPTS = 3;
const JOURNAL = "form.1";

/** With the files that it was read from. */
export const shown = signal<{ pack: string; files: Files; form: Form } | undefined>(undefined);
export const waiting = signal(recallJson<Waiting[]>("sessionStorage", JOURNAL) ?? []);

let inHand: Waiting | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let waitingSince: number | undefined;
const identities = new Map<string, number>();
let identitiesGiven = 0;

effect(() => {
  const [last, typed] = [shown.value, waiting.value.filter((entry) => "value" in entry.edit)];
  const noted = typed.map(({ failure, settle, ...entry }) => ({
    ...entry,
    over: entry.over ?? (last?.pack === entry.pack ? storedIn(last.form, entry) : undefined),
  }));
  note("sessionStorage", JOURNAL, JSON.stringify(noted));
});

// Those of a pack that was closed too soon go on when it is opened again.
packId.subscribe(() => queueMicrotask(flush));

// The tab's store outlives a reload, but not the tab.
addEventListener("beforeunload", (event) => {
  if (isBusy() || hasFailed()) event.preventDefault();
});
// A phone may end a hidden page without another word.
document.addEventListener("visibilitychange", () => void (document.hidden && flush()));

/** The same through every rename, so that a field keeps its place and its focus. */
export function identityOf(kind: keyof Target, name: string): number {
  const identity = identities.get(`${kind} ${name}`) ?? ++identitiesGiven;
  identities.set(`${kind} ${name}`, identity);
  return identity;
}

export function isBusy(): boolean {
  return waiting.value.some((entry) => entry.pack === packId.value && !entry.failure);
}

/** Whether something typed was lost on its way to the files. What was refused is the author's to mend. */
export function hasFailed(): boolean {
  return waiting.value.some(({ pack, failure }) => pack === packId.value && failure && !(failure instanceof Refusal));
}

/** The latest that is not in the files yet. */
export function waitingFor(target: Target, field: Filling["do"]): Waiting | undefined {
  return waiting.value.findLast((entry) => isFor(entry, target, field));
}

/** What a field has or is about to have. */
export function latest<F extends Filling["do"], V>(target: Target, field: F, stored: V): V {
  const entry = waitingFor(target, field);
  return entry && "value" in entry.edit ? (entry.edit.value as V) : stored;
}

function isFor(entry: Waiting, { general, skill }: Target, field: Filling["do"]): boolean {
  return entry.pack === packId.peek() && entry.edit.do === field && entry.general === general && entry.skill === skill;
}

/** Takes effect at the next pause in typing. */
export function type(target: Target, edit: Filling): void {
  const all = waiting.peek();
  const isOutdone = (entry: Waiting): boolean =>
    entry !== inHand && isFor(entry, target, edit.do) && (entry === all.at(-1) || entry.failure !== undefined);
  waiting.value = [...all.filter((entry) => !isOutdone(entry)), { ...target, pack: packId.peek(), edit }];
  waitingSince ??= performance.now();
  clearTimeout(timer);
  timer = setTimeout(flush, Math.min(PAUSE, waitingSince + LONGEST_WAIT - performance.now()));
}

/** Takes effect at once, after all that was typed before it. */
export function fill(target: Target, edit: Filling): void {
  type(target, edit);
  flush();
}

/** For a button. It fails with the reason if it cannot be done. */
export function act(target: Target, edit: Exclude<FormEdit, Filling>): Promise<FormEdited> {
  return new Promise((settle) => {
    waiting.value = [...waiting.peek(), { ...target, pack: packId.peek(), edit, settle }];
    flush();
  });
}

export function retry(entry: Waiting): void {
  replace(entry, { ...entry, failure: undefined, over: undefined });
  flush();
}

export function replace(entry: Waiting, next?: Waiting): void {
  waiting.value = waiting.peek().flatMap((other) => (other !== entry ? other : (next ?? [])));
}

export function flush(): void {
  clearTimeout(timer);
  [timer, waitingSince] = [undefined, undefined];
  void work();
}

async function work(): Promise<void> {
  while (!inHand && timer === undefined) {
    const entry = waiting.peek().find((entry) => entry.pack === packId.peek() && !entry.failure);
    if (!entry) return;
    inHand = entry;
    try {
      await apply(entry);
    } catch (failure) {
      const isOutdone = "value" in entry.edit && waitingFor(entry, entry.edit.do) !== entry;
      replace(entry, entry.settle || isOutdone ? undefined : { ...entry, failure });
      entry.settle?.(Promise.reject(failure));
    }
    inHand = undefined;
  }
}

async function apply(entry: Waiting): Promise<void> {
  for (let failures = 0; entry.pack === packId.peek(); ) {
    const seen = files.peek();
    // If it is the drafting that breaks the engine, the text at least is kept.
    const edit =
      entry.edit.do === "text" && failures === ATTEMPTS - 1 ? { ...entry.edit, keeps_code: true } : entry.edit;
    try {
      if (entry.over !== undefined && (await collides(entry))) break;
      const reply = await core.call("edit_form", { general: entry.general, skill: entry.skill, edit });
      if (files.peek() === seen) return batch(() => take(entry, reply));
    } catch (error) {
      if (error instanceof Refusal ? files.peek() === seen : ++failures === ATTEMPTS) throw error;
    }
  }
  if (entry.pack !== packId.peek()) return;
  throw new Collided(
    t("页面重新载入期间，这一项在别处被改过了。", "This was changed elsewhere while the page was reloading."),
  );
}

async function collides(entry: Waiting): Promise<boolean> {
  const now = storedIn(await core.call("form", {}), entry);
  const own = "value" in entry.edit ? JSON.stringify(entry.edit.value) : undefined;
  return ![entry.over, own, undefined].includes(now);
}

function take(entry: Waiting, reply: FormEdited): void {
  // What a later edit of this field meets is the author's own.
  const isLater = (other: Waiting): boolean => "value" in entry.edit && isFor(other, entry, entry.edit.do);
  replace(entry);
  waiting.value = waiting.peek().map((other) => (isLater(other) ? { ...other, over: undefined } : other));
  if (Object.keys(reply.changes).length > 0) change(reply.changes);
  if (entry.edit.do === "nameGeneral") follow("general", entry.general, reply.general);
  if (entry.edit.do === "nameSkill") follow("skill", entry.skill, reply.skill);
  shown.value = { pack: entry.pack, files: files.peek(), form: reply.form };
  if (reply.notes.length > 0) notify(reply.notes.join("\n"));
  entry.settle?.(Promise.resolve(reply));
}

function follow(kind: keyof Target, old?: string, name?: string | null): void {
  if (!old || !name || old === name) return;
  identities.set(`${kind} ${name}`, identityOf(kind, old));
  identities.delete(`${kind} ${old}`);
  const isAbout = (entry: Waiting): boolean => entry.pack === packId.peek() && entry[kind] === old;
  waiting.value = waiting.peek().map((entry) => (isAbout(entry) ? { ...entry, [kind]: name } : entry));
  if (kind === "general" && general.peek() === old) general.value = name;
}
