// Cards as files to take away.

import type { AllCards, CardToDraw } from "../../../generated/replies";
import type { Files } from "../../core/core";
import { download } from "../../ui/download";
import { t } from "../../ui/language";
import { pdfOf } from "./pdf";
import { type Rasteriser, withRasteriser } from "./rasteriser";
import type { Layout } from "./typesetter";

export type Takeaway = "cards" | "sheets" | "pdf";

/** Gives what the author should know of the picture. */
export async function saveCard(drawn: CardToDraw, files: Files): Promise<string[]> {
  const { png, layouts } = await withRasteriser((rasteriser) => rasteriser.png([drawn], files));
  download(`${drawn.key}.png`, png as BlobPart, "image/png");
  return layouts.flatMap((layout) => flawsOf(drawn.key, layout));
}

/** Nothing is saved unless all of it could be drawn. Gives what the author should know of the pictures. */
export async function saveAll(
  what: Takeaway,
  { cards, pictures }: AllCards,
  files: Files,
  rasteriser: Rasteriser,
  onProgress: (done: number, total: number) => void,
): Promise<string[]> {
  const wanted = pictures.filter(({ caption }) => (caption === null) === (what === "cards"));
  const [pngs, flaws] = [new Map<string, Uint8Array>(), new Set<string>()];
  for (const { stem, cards: indices, caption } of wanted) {
    onProgress(pngs.size, wanted.length);
    const shown = indices.flatMap((index) => cards[index] ?? []);
    const { png, layouts } = await rasteriser.png(shown, files, caption ?? undefined);
    pngs.set(`${stem}.png`, png);
    for (const flaw of layouts.flatMap((layout, at) => flawsOf(shown[at]?.key ?? "", layout))) flaws.add(flaw);
  }
  const name = `${cards[0]?.card.pack}-${what === "cards" ? t("卡图", "cards") : t("打印页", "sheets")}`;
  if (what === "pdf") download(`${name}.pdf`, pdfOf([...pngs.values()]), "application/pdf");
  else download(`${name}.zip`, await zipOf(pngs), "application/zip");
  return [...flaws];
}

async function zipOf(pngs: Map<string, Uint8Array>): Promise<BlobPart> {
  const { zipSync } = await import("fflate");
  return zipSync(Object.fromEntries(pngs), { level: 0 }) as BlobPart;
}

export function cutShort(name: string): string {
  return t(
    `${name}的文字在牌面上放不下，以“…”结尾的部分被截断了。`,
    `The words of ${name} do not fit on a card. Whatever ends in … was cut short.`,
  );
}

function flawsOf(name: string, { cut, lacking }: Layout): string[] {
  const missing = t(
    `字体里没有${name}要用的“${lacking}”，图上会缺字，请换个字。`,
    `The fonts lack “${lacking}”, which ${name} needs. Use other characters.`,
  );
  return [...(cut ? [cutShort(name)] : []), ...(lacking ? [missing] : [])];
}
