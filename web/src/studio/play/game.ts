// The game in hand. It has a worker of its own, and outlives the view.
//
// Invariant: its origin and the position in its last moment are enough to open it in a new worker.

import { batch, computed, effect, signal } from "@preact/signals";
import { fromBase64 } from "../../core/base64";
import { Refusal, Stopped } from "../../core/core";
import { turns } from "../../core/promises";
import type { Glossary, LogLine } from "../../table/types";
import { download } from "../../ui/download";
import { lang, t } from "../../ui/language";
import { notify } from "../../ui/notices";
import { describe, report } from "../report";
import { go } from "../route";
import { change, files, newCore, packId } from "../work";
import { choices, restoreChoices } from "./choices";
import { shelve, shelved } from "./shelf";
import type { Moment, Move, NewGame, Origin, Position } from "./types";

export interface Game {
  origin: Origin;
  glossary: Glossary;
  /** Its log has only the lines that are new. */
  moment: Moment;
  log: LogLine[];
  hint?: number | null;
}

const latest = signal<Game | undefined>(undefined);
export const game = computed(() => (latest.value?.origin.pack === packId.value ? latest.value : undefined));

/** Why the game cannot go on for now. */
export const failure = signal<string | undefined>(undefined);
/** Whether the form is shown although there is a game. */
export const isChoosing = signal(false);
export const pace = signal<"paused" | "flowing" | "skipping">("flowing");

/** The file that the worker has open. */
let loaded: string | undefined;
export const playCore = newCore(() => {
  loaded = undefined;
});

/** Differs when a file that can change a game does. */
const code = computed(() => {
  const sources = [...files.value].filter(([path]) => /\.(sgs|toml)$/i.test(path));
  let sum = 0;
  for (const letter of sources.map(String).sort().join(""))
    sum = (Math.imul(sum, 31) + (letter.codePointAt(0) ?? 0)) | 0;
  return sum;
});

export const isOutdated = computed(() => {
  const started = game.value?.origin.started;
  return started !== undefined && started.code !== code.value;
});

/** Each task sees the game as the one before it left it. */
const inTurn = turns();

export function start(request: NewGame, name: string): Promise<void> {
  return inTurn(async () => {
    const [pack, started] = [packId.peek(), { request, choices: choices.peek(), code: code.peek() }];
    const { file, glossary, moment } = await playCore.call("play_start", request);
    loaded = file;
    begin({ origin: { pack, name, file, started }, glossary, moment, log: moment.log }, "flowing");
  });
}

/** A saved game, to step through. */
export function review(name: string, file: string): Promise<void> {
  return inTurn(async () => begin(await open({ pack: packId.peek(), name, file }), "paused"));
}

/** Takes up the pack's last game, if there is one and none is in hand. */
export function recall(): Promise<void> {
  return inTurn(async () => {
    const kept = game.peek() ? undefined : await shelved(packId.peek());
    if (!kept) return;
    if (kept.origin.started) restoreChoices(kept.origin.started.choices);
    begin(await open(kept.origin, kept.position), kept.position.part === "reviewing" ? "paused" : "flowing");
  });
}

function begin(begun: Game, speed: typeof pace.value): void {
  batch(() => {
    isChoosing.value = false;
    pace.value = speed;
    show(begun);
  });
}

async function open(origin: Origin, position?: Position): Promise<Game> {
  const request = { name: `${origin.name}.sgsr`, file: origin.file, position };
  const { glossary, moment, divergence } = await playCore.call("play_open", request);
  loaded = origin.file;
  if (divergence && !position) notify(divergence, "bad");
  return { origin, glossary, moment, log: moment.log };
}

let wasShelved = true;

function show(next: Game): void {
  batch(() => {
    latest.value = next;
    failure.value = undefined;
    if (!next.moment.can_advance) pace.value = next.moment.position.part === "reviewing" ? "paused" : "flowing";
  });
  shelve(next.origin, next.moment.position).then(
    () => {
      wasShelved = true;
    },
    () => {
      const text = t(
        "浏览器存不下这一局，刷新页面就会丢失。想留下的话，请保存录像。",
        "This browser cannot keep the game, so a reload would lose it. Save the replay to keep it.",
      );
      if (wasShelved) notify(text, "bad");
      wasShelved = false;
    },
  );
}

/** Does something with the game in hand, first opening it again if its worker was lost. */
function withGame(task: (now: Game) => Promise<void>): Promise<void> {
  return inTurn(async () => {
    const now = game.peek();
    if (!now) return;
    if (loaded === now.origin.file) return task(now);
    const reopened = await open(now.origin, now.moment.position);
    // It is the same moment, so a move that was meant for it still holds.
    Object.assign(now.moment, reopened.moment);
    latest.value = { ...reopened, moment: now.moment };
    return task(latest.value);
  }).catch((error: unknown) => {
    if (error instanceof Refusal) report(error);
    else if (!(error instanceof Stopped)) failure.value = describe(error);
  });
}

/** `next` gives nothing if the move has become pointless while it waited. */
export function move(next: (now: Game) => Move | undefined): Promise<void> {
  return withGame(async (now) => {
    const request = next(now);
    if (!request) return;
    const moment = await playCore.call("play_move", request);
    const log = "known" in request ? [...now.log, ...moment.log] : moment.log;
    show({ origin: now.origin, glossary: now.glossary, moment, log });
  });
}

/** A second tap on the same question changes nothing. */
export function answer(asked: Moment, position: number): Promise<void> {
  return move(({ moment, log }) =>
    moment === asked ? { do: "answer", answer: position, known: log.length } : undefined,
  );
}

export function advance(from: Moment, skip: boolean): Promise<void> {
  return move(({ moment, log }) => (moment === from ? { do: "advance", skip, known: log.length } : undefined));
}

export function undo(from: Moment): Promise<void> {
  return move(({ moment }) => (moment === from || !from.question ? { do: "undo" } : undefined));
}

export function sit(changes: Partial<Omit<Position, "answers">>): Promise<void> {
  return move(({ moment: { position } }) => {
    const { part, seat, open } = { ...position, ...changes };
    return { do: "sit", part, seat, open };
  });
}

/** After a failure, or in another language. */
export function reopen(): Promise<void> {
  loaded = undefined;
  return withGame(async (now) => show(now));
}

effect(() => {
  void lang.value;
  void reopen();
});

export function askForHint(): Promise<void> {
  return withGame(async (now) => {
    latest.value = { ...now, hint: await playCore.call("play_hint", {}) };
  });
}

export function saveReplay(): Promise<void> {
  return withGame(async ({ origin, moment }) => {
    const file = moment.position.part === "reviewing" ? origin.file : await playCore.call("play_save", {});
    download(`${origin.name}.sgsr`, fromBase64(file));
  });
}

export function keepAsScenario(): Promise<void> {
  return withGame(async (now) => {
    const kept = await playCore.call("play_cut", {}).catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.diagnostic.code !== "replay::cut") throw error;
      const text = t(
        "存不成测试：用现在这份作品重演，到不了这一刻。这一局用到的武将、牌或模式，扩展包里可能没有，或者已经改过了。",
        "This pack does not lead to this moment. It may lack a general, a card or the mode of the game, or have changed them.",
      );
      notify(text, "bad");
    });
    if (!kept) return;
    const { started } = now.origin;
    const wasCurrent = started && !isOutdated.peek();
    change({ [kept.path]: kept.source });
    if (wasCurrent) show({ ...now, origin: { ...now.origin, started: { ...started, code: code.peek() } } });
    notify(t(`已存为测试：${kept.path}`, `Kept as ${kept.path}`));
    go("scenarios", { file: kept.path, test: kept.test });
  });
}
