// A card that follows the files: the core says what is on it, and the layout module lays that out.

import { useState } from "preact/hooks";
import type { CardOfGeneral, CardToDraw } from "../../../generated/replies";
import type { Files } from "../../core/core";
import { once, turns } from "../../core/promises";
import { Unusable } from "../../core/thread";
import { type Loaded, useLoaded } from "../../ui/loading";
import { core, files } from "../work";
import { withRasteriser } from "./rasteriser";
import { picturesOf, type Stored } from "./stored";
import { type Layout, type Linked, type Typesetter, typesetter } from "./typesetter";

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

export function useFacts(general: string): Loaded<Facts> {
  const read = async (): Promise<Facts> => {
    const seen = files.peek();
    return { ...(await core.call("card_of_general", { general })), files: seen };
  };
  return useLoaded(read, [general, files.value], { showsStale: true });
}

/** The card is shown at once in the browser's fonts, and again when ours have come. */
export function useLayout(drawn: CardToDraw | undefined, from: Files | undefined): Loaded<Shown | undefined> {
  const [fontsLoaded, setFontsLoaded] = useState(0);
  const laid = useLoaded(async () => drawn && from && layOut(drawn, from), [drawn, from, fontsLoaded], {
    showsStale: true,
  });
  const { names = [], characters = "", by } = laid.lastGood ?? {};
  const fonts = useLoaded(async () => {
    await by?.loadFonts(names, characters);
    if (by) setFontsLoaded((count) => count + 1);
  }, [names.join("\n"), characters, by]);
  const retry = (): void => {
    laid.retry();
    fonts.retry();
  };
  return { ...laid, error: laid.error ?? fonts.error, retry };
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
const inTurn = turns();

function sizeOf(picture: Stored, name: string): Promise<number[] | string> {
  return once(sizes, picture, () => {
    const size = inTurn(() => withRasteriser((rasteriser) => rasteriser.addPicture(picture, name)));
    return size.catch((error: unknown) => (error instanceof Unusable ? error.message : Promise.reject(error)));
  });
}
