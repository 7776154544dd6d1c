// What one editor shows: a file, or one definition of it. It outlives the editor, and so does its undo history.
//
// Invariant: nothing is stored, redrawn or changed from outside while an input method is composing. Whatever came in
// meanwhile is merged when it ends.

import { isolateHistory } from "@codemirror/commands";
import { ChangeSet, EditorState, type Extension, Facet, Transaction, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, effect, signal, untracked } from "@preact/signals";
import type { CodeHole, CodeRange, Replies } from "../../../generated/replies";
import type { Requests } from "../../../generated/requests";
import type { Core, Files } from "../../core/core";
import { files } from "../work";
import { changesBetween } from "./changes";
import { packChange, repeatElsewhere } from "./editor/undoing";
import { commanded, isShipped, sourceOf, storeSources } from "./sources";

/** Told of what was typed, once the input method has let go of it. */
export const afterTyping = Facet.define<(view: EditorView, typed: string, wasComposed: boolean) => void>();

/** On Android the end of a composition is no event of the page's, so it is looked for this often, in milliseconds. */
const COMPOSITION_WATCH = 15;

export type Task =
  | { kind: "rename"; at: number; name: string }
  | { kind: "references"; at: number; name: string }
  | { kind: "hole"; hole: CodeHole };

export class Sheet {
  state: EditorState;
  view?: EditorView;
  /** Goes up when the text has changed and been stored. */
  readonly revision = signal(0);
  /** In the file. */
  readonly cursor = signal(0);
  /** The dialog that is open over it. */
  readonly task = signal<Task | undefined>(undefined);
  /** The pack, as this sheet last left it. */
  stored?: Files;
  /** Whether the cursor last moved because something was typed. */
  isTyping = false;
  #whole: string;
  #range: CodeRange;
  #unstored: ChangeSet;
  #watch?: number;

  constructor(
    public file: string,
    whole: string,
    range: CodeRange,
    extensions: (sheet: Sheet) => Extension,
  ) {
    [this.#whole, this.#range, this.cursor.value] = [whole, range, range.from];
    this.#unstored = ChangeSet.empty(range.to - range.from);
    this.state = EditorState.create({ doc: whole.slice(range.from, range.to), extensions: extensions(this) });
  }

  /** The text of the file. */
  get whole(): string {
    return this.#whole;
  }

  /** Where it starts in the file. */
  get start(): number {
    return this.#range.from;
  }

  get isComposing(): boolean {
    return this.view?.compositionStarted ?? false;
  }

  /** A range of the file as one of the editor, if it lies inside. */
  inside({ from, to }: CodeRange): CodeRange | undefined {
    return from >= this.start && to <= this.#range.to ? { from: from - this.start, to: to - this.start } : undefined;
  }

  /** Until the function that it gives is called. */
  show(parent: HTMLElement, scrollTo?: ReturnType<EditorView["scrollSnapshot"]>): () => void {
    const view = new EditorView({
      parent,
      state: this.state,
      scrollTo,
      dispatchTransactions: (transactions) => this.#take(view, transactions),
    });
    this.view = view;
    const stop = effect(() => {
      files.value;
      untracked(() => this.#settle());
    });
    return () => {
      stop();
      this.view = undefined;
      view.destroy();
      this.#settle();
    };
  }

  /** For what only decorates the text. It is dropped during a composition, after which all is asked for again. */
  draw(spec: TransactionSpec): void {
    if (this.#isSettled()) untracked(() => this.view?.dispatch(spec));
  }

  /** Undefined if the text changed before the reply came. */
  async ask<J extends keyof Requests>(worker: Core, job: J, request: Requests[J]): Promise<Replies[J] | undefined> {
    if (!this.#isSettled()) return;
    const revision = this.revision.peek();
    const reply = await worker.call(job, request);
    return revision === this.revision.peek() && this.#isSettled() ? reply : undefined;
  }

  /** Shows another part of the file as it is now. */
  reframe(range: CodeRange): void {
    this.#settle();
    if (!this.#isSettled() || (range.from === this.start && range.to === this.#range.to)) return;
    this.#adopt(this.#whole, range);
    this.#announce();
  }

  #isSettled(): boolean {
    if (this.isComposing) this.#awaitComposition();
    return !this.isComposing && this.#unstored.empty;
  }

  #take(view: EditorView, transactions: readonly Transaction[]): void {
    view.update(transactions);
    this.state = view.state;
    const own = transactions.filter((transaction) => !transaction.annotation(Transaction.remote));
    for (const transaction of own) this.#unstored = this.#unstored.compose(transaction.changes);
    const undone = own.flatMap(({ effects }) => effects.filter((effect) => effect.is(packChange)));
    if (!own.some((transaction) => transaction.docChanged || transaction.selection)) return;
    this.isTyping = own.some((transaction) => transaction.isUserEvent("input") || transaction.isUserEvent("delete"));
    this.#settle(own.every((transaction) => transaction.isUserEvent("input.type")) ? "typed" : undefined);
    for (const { value } of undone) repeatElsewhere(value, this.file, this.#range);
  }

  #awaitComposition(): void {
    this.#watch ??= window.setInterval(() => {
      if (this.isComposing) return;
      clearInterval(this.#watch);
      this.#watch = undefined;
      this.#settle("composed");
    }, COMPOSITION_WATCH);
  }

  /** Takes in what has changed in the file, and stores what has changed here. */
  #settle(input?: "typed" | "composed"): void {
    if (this.isComposing) {
      this.#awaitComposition();
      return;
    }
    const stored = isShipped(this.file) ? this.#whole : sourceOf(this.file);
    if (stored === undefined) return;
    const hasChanged = stored !== this.#whole || !this.#unstored.empty || input === "composed";
    if (stored !== this.#whole) {
      const outside = changesBetween(this.#whole, stored);
      const [from, to] = [outside.mapPos(this.start, -1), outside.mapPos(this.#range.to, 1)];
      this.#adopt(stored, { from, to }, commanded.get(files.peek()));
    }
    const typed = input && this.#justTyped();
    batch(() => {
      if (!this.#unstored.empty) this.#store();
      if (hasChanged) this.#announce();
      this.cursor.value = this.start + this.state.selection.main.head;
    });
    const view = this.view;
    if (view && typed) for (const hear of this.state.facet(afterTyping)) hear(view, typed, input === "composed");
  }

  #justTyped(): string | undefined {
    const all: string[] = [];
    this.#unstored.iterChanges((from, to, _start, end, inserted) => {
      // Stepping over a closing bracket replaces it with itself.
      all.push(from === to && end === this.state.selection.main.head ? inserted.toString() : "");
    });
    return all.length === 1 ? all[0] : undefined;
  }

  /** With the pack as it was before a command, the change can be undone. */
  #adopt(whole: string, range: CodeRange, before?: Files): void {
    const outside = changesBetween(this.#whole.slice(this.start, this.#range.to), whole.slice(range.from, range.to));
    const changes = outside.map(this.#unstored);
    [this.#whole, this.#range, this.#unstored] = [whole, range, this.#unstored.map(outside, true)];
    const history = before ? isolateHistory.of("full") : Transaction.addToHistory.of(false);
    const effects = before ? [packChange.of({ before, after: files.peek() })] : [];
    const transaction = this.state.update({ changes, effects, annotations: [Transaction.remote.of(true), history] });
    if (this.view) this.view.dispatch(transaction);
    else this.state = transaction.state;
  }

  #store(): void {
    const { doc } = this.state;
    this.#whole = this.#whole.slice(0, this.start) + doc.toString() + this.#whole.slice(this.#range.to);
    [this.#range, this.#unstored] = [{ from: this.start, to: this.start + doc.length }, ChangeSet.empty(doc.length)];
    storeSources({ [this.file]: this.#whole });
    this.stored = files.peek();
  }

  #announce(): void {
    batch(() => {
      this.revision.value = this.revision.peek() + 1;
      this.cursor.value = this.start + this.state.selection.main.head;
    });
  }
}
