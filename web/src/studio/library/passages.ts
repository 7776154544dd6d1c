// Finding words in the manual.

import { isTranslated, loadPage, mainPages, otherPages, type Page } from "./pages";

/** The elements that a search can lead to. */
export const PASSAGE = "h1, h2, h3, h4, p, li, tbody tr";

export interface Passage {
  page: string;
  /** The page's title, and the heading that it stands under. */
  trail: string[];
  /** Its place among the page's passages. */
  index: number;
  text: string;
  /** All of a heading, or the first cell of a row. */
  subject: string;
}

const known = new WeakMap<Page, Passage[]>();

function passagesOf(name: string, page: Page): Passage[] {
  const html = page.blocks.map((block) => ("html" in block ? block.html : "")).join("");
  let heading = "";
  return [...new DOMParser().parseFromString(html, "text/html").querySelectorAll(PASSAGE)].map((element, index) => {
    const cells = element.matches("tr") ? [...element.children] : [element];
    const texts = cells.map((cell) => cell.textContent.replaceAll(/\s+/g, " ")).filter(Boolean);
    const isHeading = element.matches("[data-anchor]");
    const trail = [page.title, isHeading ? "" : heading].filter(Boolean);
    if (isHeading && index > 0) heading = element.textContent;
    const subject = isHeading || element.matches("tr") ? (texts[0] ?? "") : "";
    return { page: name, trail, index, text: texts.join(" · "), subject };
  });
}

export function wordsOf(query: string): string[] {
  return query.toLowerCase().split(/\s+/).filter(Boolean);
}

/** Those that have every word. First come those that are about the words, the more nearly the sooner. */
export async function searchManual(query: string, language: string): Promise<Passage[]> {
  const words = wordsOf(query);
  const others = otherPages().filter(({ name }) => language === "en" || isTranslated(name));
  const pages = [...mainPages(), ...others].map(async ({ name }) => {
    const page = await loadPage(name, language);
    if (!known.has(page)) known.set(page, passagesOf(name, page));
    return known.get(page) ?? [];
  });
  const has = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  // What is in brackets is a word's parameters, or a heading's gloss.
  const name = ({ subject }: Passage): string => subject.split("(")[0] ?? "";
  const nearness = (passage: Passage): number => (has(name(passage)) ? 1 / name(passage).length : 0);
  const found = (await Promise.all(pages)).flat().filter(({ text }) => has(text));
  return found.sort((a, b) => nearness(b) - nearness(a));
}

/** The part of a text around the first of the words, with each of them marked. */
export function excerpt(text: string, words: string[]): { words: string; marked: boolean }[] {
  const [BEFORE, LENGTH] = [40, 160];
  const start = text.length > LENGTH ? Math.max(0, text.toLowerCase().indexOf(words[0] ?? "") - BEFORE) : 0;
  const shown = `${start > 0 ? "…" : ""}${text.slice(start, start + LENGTH)}${text.length > start + LENGTH ? "…" : ""}`;
  const any = words.map((word) => word.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return shown.split(new RegExp(`(${any})`, "i")).map((words, index) => ({ words, marked: index % 2 === 1 }));
}
