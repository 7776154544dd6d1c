// A card that follows the files: the core says what is on it, and the layout module lays that out.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { CardOfGeneral, CardToDraw } from "../../../generated/replies";
import type { Files } from "../../core/core";
import { lang } from "../../ui/language";
import { core, files } from "../work";
import { withRasteriser } from "./rasteriser";
import { picturesOf, type Stored } from "./stored";
import { once, Unusable } from "./thread";
import { type Layout, type Linked, type Typesetter, typesetter } from "./typesetter";

/** The last that worked stays, beside any later failure. */
interface Latest<T> {
  value?: T;
  error?: unknown;
  retry: () => void;
}

export interface Facts extends CardOfGeneral {
  /** Those that it was read from. */
  files: Files;
}

interface Shown extends Layout {
  /** Why any picture was left out. */
  problems: string[];
  by: Typesetter;
}

/** Or else why it cannot be used. */
const sizes = new WeakMap<Stored, Promise<number[] | string>>();

/** Each is one em wide in any font, so the screen can lay it out and show it without fetching ours. */
const IDEOGRAPHS = /[\p{Script=Han}，。、：；！？（）【】《》]/gu;

export function useFacts(general: string): Latest<Facts> {
  const read = async (): Promise<Facts> => {
    const seen = files.peek();
    return { ...(await core.call("card_of_general", { general })), files: seen };
  };
  return useLatest(read, [general, files.value, lang.value]);
}

/** The card is shown at once in the browser's fonts, and again when ours have come. */
export function useLayout(drawn: CardToDraw | undefined, from: Files | undefined): Latest<Shown | undefined> {
  const [fonts, setFonts] = useState<{ error?: unknown }>({});
  const latest = useLatest(async () => drawn && from && layOut(drawn, from), [drawn, from, fonts]);
  const { names, characters, by } = latest.value ?? {};
  useLayoutEffect(() => {
    by?.loadFonts(names ?? [], characters ?? "").then(
      () => setFonts({}),
      (error: unknown) => setFonts({ error }),
    );
  }, [names?.join("\n"), characters, by, latest.attempt]);
  return { ...latest, error: latest.error ?? fonts.error };
}

async function layOut(drawn: CardToDraw, from: Files): Promise<Shown> {
  const problems: string[] = [];
  const link = async (picture: Stored | undefined, at: number): Promise<Linked | null> => {
    const size = picture && (await sizeOf(picture, drawn.card.layers[at]?.picture ?? ""));
    if (typeof size === "string") problems.push(size);
    return picture && typeof size === "object" ? [picture.address, size] : null;
  };
  const by = typesetter();
  const layout = await by.layout(drawn.card, await Promise.all(picturesOf(drawn, from).map(link)));
  return { ...layout, characters: layout.characters.replace(IDEOGRAPHS, ""), problems, by };
}

/** One at a time, so that a page of cards does not start a worker for each at once. */
let measuring: Promise<unknown> = Promise.resolve();

function sizeOf(picture: Stored, name: string): Promise<number[] | string> {
  return once(sizes, picture, () => {
    const size = measuring.then(() => withRasteriser((rasteriser) => rasteriser.addPicture(picture, name)));
    measuring = size.catch(() => {});
    return size.catch((error: unknown) => (error instanceof Unusable ? error.message : Promise.reject(error)));
  });
}

/** One job at a time. Of those that are asked for meanwhile, only the last is done. */
export function useLatest<T>(job: () => Promise<T>, inputs: unknown[]): Latest<T> & { attempt: number } {
  const [state, setState] = useState<{ value?: T; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  const queue = useMemo<{ next?: () => Promise<T>; isBusy?: boolean }>(() => ({}), []);
  const work = async (): Promise<void> => {
    queue.isBusy = true;
    for (let next = queue.next; next; next = queue.next) {
      queue.next = undefined;
      try {
        setState({ value: await next() });
      } catch (error) {
        if (!queue.next) setState(({ value }) => ({ value, error }));
      }
    }
    queue.isBusy = false;
  };
  useLayoutEffect(() => {
    queue.next = job;
    if (!queue.isBusy) void work();
    return () => {
      queue.next = undefined;
    };
  }, [...inputs, attempt]);
  return { ...state, attempt, retry: () => setAttempt(attempt + 1) };
}
