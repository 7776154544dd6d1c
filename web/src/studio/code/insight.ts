// What the core says of one sheet, asked for again as its text changes and its cursor moves.

import { setDiagnostics } from "@codemirror/lint";
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { CodeCall, CodeFix, CodeHole, CodeSymbol, CodeWord, TextLinks } from "../../../generated/replies";
import { lang } from "../../ui/language";
import { describe } from "../report";
import { core, files } from "../work";
import { drawColours, drawHoles, drawLit, drawMentions } from "./editor/marks";
import { drawCall } from "./editor/tooltips";
import { litAt, touches } from "./links";
import { checks, problems, problemsAt, takeFileCheck } from "./problems";
import type { Sheet } from "./sheet";
import { isShipped, isSource, quickCore } from "./sources";

/** How long the cursor rests before it is asked about, in milliseconds. */
const REST = 160;
const HOVER_REST = 40;

export class Insight {
  readonly outline = signal<CodeSymbol[]>([]);
  readonly holes = signal<CodeHole[]>([]);
  /** At the cursor. */
  readonly word = signal<CodeWord | null>(null);
  readonly call = signal<CodeCall | null>(null);
  readonly textFixes = signal<CodeFix[]>([]);
  /** Those of the definition that was last pointed at, with the text of the file that they are ranges of. */
  readonly links = signal<(TextLinks & { source: string }) | null>(null);
  /** Places in the file that light up in place of the cursor's: under the mouse, and tapped outside the editor. */
  readonly hovered = signal<number | undefined>(undefined);
  readonly tapped = signal<number | undefined>(undefined);
  readonly failure = signal<string | undefined>(undefined);
  /** Whether the diagnostics on show are those of the text on show. */
  readonly isChecked = computed(() => this.#checked.value === this.sheet.revision.value);
  /** The clauses that light up with their code. */
  readonly lit = computed(() => {
    const [links, hovered] = [this.links.value?.clauses ?? [], this.hovered.value];
    const underMouse = hovered === undefined ? [] : litAt(links, hovered);
    return underMouse.length > 0 ? underMouse : litAt(links, this.tapped.value ?? this.sheet.cursor.value);
  });
  readonly #checked = signal(-1);
  #isChecking = false;
  #isDue = false;

  constructor(readonly sheet: Sheet) {}

  /** While the sheet is shown, until the function that it gives is called. */
  follow(): () => void {
    const { sheet } = this;
    const ofSource = [
      () => this.#followCursor(),
      () => this.#followPointer(),
      () => this.#drawLit(),
      () => {
        sheet.cursor.value;
        [this.hovered.value, this.tapped.value] = [undefined, undefined];
      },
    ];
    const always = [
      () => {
        [files.value, lang.value, sheet.revision.value];
        untracked(() => void this.#check());
      },
      () => this.#drawProblems(),
    ];
    const stops = [...always, ...(isSource(sheet.file) ? ofSource : [])].map((follow) => effect(follow));
    return () => {
      for (const stop of stops) stop();
      this.hovered.value = undefined;
    };
  }

  /** One job at a time, so that a keystroke waits for one at most. Colours give way to the next diagnostics. */
  async #check(): Promise<void> {
    this.#isDue = true;
    if (this.#isChecking) return;
    this.#isChecking = true;
    while (this.#isDue && this.sheet.view) {
      this.#isDue = false;
      await this.#attempt(async () => {
        await this.#findProblems();
        if (!this.#isDue && isSource(this.sheet.file)) await this.#survey();
      });
    }
    this.#isChecking = false;
  }

  async #findProblems(): Promise<void> {
    const { sheet } = this;
    const { file } = sheet;
    const isChecked = !isShipped(file) && /\.(sgs|toml)$/i.test(file);
    const found = isChecked ? await sheet.ask(quickCore, "problems_in_file", { file, at: sheet.cursor.peek() }) : null;
    if (found === undefined) return;
    batch(() => {
      if (found) takeFileCheck(file, found);
      [this.#checked.value, this.failure.value] = [sheet.revision.peek(), undefined];
    });
  }

  async #survey(): Promise<void> {
    const { sheet } = this;
    const survey = await sheet.ask(quickCore, "survey_source", { file: sheet.file });
    if (!survey) return;
    [this.outline.value, this.holes.value] = [survey.outline, survey.holes];
    sheet.draw({ effects: [drawColours(sheet, survey.colours), drawHoles(sheet, survey.holes)] });
  }

  #drawProblems(): void {
    checks.value;
    const { sheet } = this;
    const diagnostics = problems.peek().flatMap(({ place, severity, message }) => {
      const range = place.file === sheet.file && sheet.inside(place);
      return range ? [{ ...range, message, severity: severity === "note" ? ("info" as const) : severity }] : [];
    });
    sheet.draw(setDiagnostics(sheet.state, diagnostics));
  }

  #followCursor(): (() => void) | undefined {
    const { sheet } = this;
    const cursor = { file: sheet.file, at: sheet.cursor.value };
    [sheet.revision.value, lang.value, checks.value];
    this.textFixes.value = [];
    if (!this.isChecked.value) return;
    let isWanted = true;
    const ask = async (): Promise<void> => {
      const word = await sheet.ask(core, "describe_word", cursor);
      const call = isWanted ? await sheet.ask(core, "describe_call", cursor) : undefined;
      if (!isWanted || word === undefined || call === undefined) return;
      [this.word.value, this.call.value] = [word, call];
      sheet.draw({ effects: [drawMentions(sheet, word?.mentions ?? []), drawCall(sheet.isTyping ? call : null)] });
      const isAtName = this.outline.peek().some((symbol) => touches(symbol.place, cursor.at));
      if (!isAtName && !problemsAt(cursor.file, cursor.at).some((problem) => problem.is_of_text)) return;
      const fixes = await sheet.ask(core, "text_fixes", cursor);
      if (isWanted && fixes) this.textFixes.value = fixes;
    };
    const timer = setTimeout(() => void this.#attempt(ask), REST);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }

  #followPointer(): (() => void) | undefined {
    const { sheet } = this;
    const [at, known] = [this.hovered.value ?? sheet.cursor.value, this.links.peek()];
    sheet.revision.value;
    if (!this.isChecked.value || (known?.source === sheet.whole && touches(known.definition, at))) return;
    const ask = async (): Promise<void> => {
      const links = await sheet.ask(quickCore, "text_links", { file: sheet.file, at });
      // With the mouse over something else, the cursor's clause stays lit.
      const staysLit = links === null && at !== sheet.cursor.peek() && this.links.peek()?.source === sheet.whole;
      if (links !== undefined && !staysLit) this.links.value = links && { ...links, source: sheet.whole };
    };
    const timer = setTimeout(() => void this.#attempt(ask), sheet.isTyping ? REST * 2 : HOVER_REST);
    return () => clearTimeout(timer);
  }

  #drawLit(): void {
    const [links, lit] = [this.links.value, this.lit.value];
    // Until new links come, the editor moves the old marks with the text.
    if (!links || links.source === this.sheet.whole) this.sheet.draw({ effects: drawLit(this.sheet, lit) });
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.failure.value = describe(error);
    }
  }
}
