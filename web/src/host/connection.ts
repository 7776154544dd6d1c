// A room as this browser knows it. It connects again by itself, and the host then tells it everything afresh.

import { batch, signal } from "@preact/signals";
import type { Card, Ending, LogLine, View } from "../table/types";
import { t } from "../ui/language";
import { notify } from "../ui/notices";
import { learnFacts, said } from "./api";
import { name, tokenFor } from "./identity";
import type { Ask, ChatLine, Notice, Order, Preferences, RoomState, Waiting, Words } from "./types";

/** The host says something every 15 seconds. */
const LONGEST_SILENCE = 40_000;
const LONGEST_RETRY = 5000;
/** A tap this soon after a question has run out was meant for that one, and not for the next. */
const REACTION_TIME = 400;
const CHAT_LINES = 200;
const NO_PREFERENCES: Preferences = { declines_windows: false, hidden_skills: {} };

export interface GameSoFar {
  view?: View;
  discards: Card[];
  log: LogLine[];
  /** `ends` is by `performance.now`. */
  waiting?: Waiting & { ends: number };
  ask?: Ask;
  result?: Ending;
}

export class Connection {
  readonly isOpen = signal(false);
  /** Why it will not try again. */
  readonly closed = signal<Words | undefined>(undefined);
  readonly stalled = signal<Words | undefined>(undefined);
  readonly you = signal<number | undefined>(undefined);
  readonly room = signal<RoomState | undefined>(undefined);
  readonly chat = signal<ChatLine[]>([]);
  readonly game = signal<GameSoFar>({ discards: [], log: [] });
  readonly preferences = signal(NO_PREFERENCES);
  /** The answer that the host has not yet said is stored. */
  readonly unacknowledged = signal<Extract<Order, { ask: number }> | undefined>(undefined);

  private socket?: WebSocket;
  private timer?: ReturnType<typeof setTimeout>;
  private failures = 0;
  private ranOutAt = -REACTION_TIME;
  private gameNumber?: number;

  constructor(readonly id: string) {}

  /** Gives what ends it. */
  open(): () => void {
    // A phone drops its sockets while it sleeps.
    const hurry = (): void => void (!this.isOpen.peek() && !this.closed.peek() && !document.hidden && this.connect());
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
    this.connect();
    return () => {
      removeEventListener("online", hurry);
      document.removeEventListener("visibilitychange", hurry);
      this.hangUp();
    };
  }

  send(order: Order): void {
    if (this.isOpen.peek()) this.socket?.send(JSON.stringify(order));
    else notify(t("还没有连上主机，请稍后再试。", "Not connected yet. Try again in a moment."));
  }

  /** If the connection is lost, it is sent again. */
  answer(order: Extract<Order, { ask: number }>): void {
    if (performance.now() - this.ranOutAt < REACTION_TIME) return;
    this.unacknowledged.value = order;
    if (this.isOpen.peek()) this.send(order);
  }

  prefer(changes: Partial<Preferences>): void {
    const preferences = { ...this.preferences.peek(), ...changes };
    if (this.isOpen.peek()) this.preferences.value = preferences;
    this.send({ op: "prefer", preferences });
  }

  private connect(): void {
    this.hangUp();
    const address = new URL(`api/rooms/${this.id}/socket`, location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = new WebSocket(address);
    const join: Order = { op: "join", name: name.peek(), token: tokenFor(this.id).peek() || null };
    socket.onopen = () => socket.send(JSON.stringify(join));
    // A long message comes in pieces, each but the last with a "+" in front.
    const pieces: string[] = [];
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      if (data.startsWith("+")) pieces.push(data.slice(1));
      else this.hear(JSON.parse(pieces.splice(0).join("") + data));
    };
    socket.onclose = () =>
      this.connectAfter(Math.min(LONGEST_RETRY, 250 * 2 ** this.failures++) * (0.5 + Math.random()));
    this.socket = socket;
    this.timer = setTimeout(() => this.connect(), LONGEST_SILENCE / 4);
  }

  private connectAfter(milliseconds: number): void {
    this.hangUp();
    this.timer = setTimeout(() => this.connect(), milliseconds);
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.isOpen.value = false;
  }

  private hear(notices: Notice[]): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.connect(), LONGEST_SILENCE);
    batch(() => {
      for (const notice of notices) this.take(notice);
      const waiting = this.unacknowledged.peek();
      if (waiting && waiting.ask !== this.game.peek().ask?.id) this.unacknowledged.value = undefined;
      else if (waiting && notices[0]?.type === "welcome") this.send(waiting);
    });
  }

  private take(notice: Notice): void {
    const game = this.game.peek();
    const change = (changes: Partial<GameSoFar>): void => {
      this.game.value = { ...game, ...changes };
    };
    switch (notice.type) {
      case "welcome":
        tokenFor(this.id).value = notice.token;
        [this.you.value, this.isOpen.value, this.stalled.value, this.chat.value] = [notice.you, true, undefined, []];
        [this.failures, this.gameNumber] = [0, undefined];
        void learnFacts();
        break;
      case "room":
        this.room.value = notice.room;
        if (notice.room.game?.number !== this.gameNumber) this.beginGame(notice.room.game);
        break;
      case "chat":
        this.chat.value = [...this.chat.peek(), ...notice.lines].slice(-CHAT_LINES);
        break;
      case "view":
        change({ view: notice.view });
        break;
      case "discards":
        change({ discards: [...game.discards.slice(0, notice.kept), ...notice.cards] });
        break;
      case "log":
        change({ log: [...game.log, ...notice.lines] });
        break;
      case "waiting":
        change({
          waiting: notice.waiting ? { ...notice.waiting, ends: performance.now() + notice.waiting.left } : undefined,
        });
        break;
      case "asked":
        if (game.ask && !this.unacknowledged.peek()) this.ranOutAt = performance.now();
        change({ ask: notice.ask ?? undefined });
        break;
      case "preferences":
        this.preferences.value = notice.preferences;
        break;
      case "ended":
        change({ result: notice.result });
        break;
      case "acknowledged":
        if (!notice.taken) notify(t("慢了一步，这次操作没有生效。", "That came too late, and changed nothing."));
        break;
      case "flagged":
        notify(
          t(
            "已标记。对局结束后，作者会收到这一刻的测试。",
            "Flagged. The author gets it as a scenario once the game is over.",
          ),
        );
        break;
      case "refused":
        this.unacknowledged.value = undefined;
        notify(said(notice.reason), "bad");
        break;
      case "stalled":
        this.stalled.value = notice.reason ?? undefined;
        break;
      case "closed":
        this.closed.value = notice.reason;
        this.hangUp();
        break;
    }
  }

  private beginGame(game: RoomState["game"]): void {
    this.gameNumber = game?.number;
    this.game.value = { discards: [], log: [] };
    this.preferences.value = NO_PREFERENCES;
  }
}
