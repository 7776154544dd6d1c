// A picture as the author brings it, made ready to be stored in the pack.

import type { PrintedPart } from "../../../generated/replies";
import { t } from "../../ui/language";
import { withRasteriser } from "./rasteriser";
import { isSvg } from "./stored";

export interface Taken {
  bytes: Uint8Array;
  extension: string;
  isOpaque: boolean;
}

export const ACCEPTED = "image/png,image/jpeg,image/webp,image/gif,image/svg+xml";

/** The pixels of a card at 300 dpi. */
const PRINTED = { width: 744, height: 1039 };
/** Art is kept this much larger, so that it can be zoomed in on. */
const HEADROOM = 1.5;
/** Some phones have no larger canvas. */
const LONGEST_SIDE = 4096;
/** Past the render module's limit, so that it refuses a larger file without all of it being read. */
const MOST_READ = 65 << 20;

/** A bitmap comes out upright, no larger than printing needs, and without the place and time that a phone writes in it. */
export async function takeIn(file: File, part: PrintedPart): Promise<Taken> {
  const bytes = new Uint8Array(await file.slice(0, MOST_READ).arrayBuffer());
  await withRasteriser((rasteriser) => rasteriser.addPicture({ address: "new", bytes }, file.name));
  if (isSvg(bytes)) return { bytes, extension: "svg", isOpaque: false };

  const damaged = new Error(t(`图片 ${file.name} 已损坏或是空白的。`, `The picture ${file.name} is damaged or blank.`));
  const bitmap = await createImageBitmap(file, { imageOrientation: "from-image" }).catch(() => Promise.reject(damaged));
  const cover = Math.max(PRINTED.width / bitmap.width, PRINTED.height / bitmap.height);
  const longest = Math.max(bitmap.width, bitmap.height);
  const scale = Math.min(1, cover * (part === "frame" ? 1 : HEADROOM), LONGEST_SIDE / longest);
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(bitmap.width * scale));
  canvas.height = Math.max(1, Math.round(bitmap.height * scale));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw damaged;
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();

  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  let [least, most] = [255, 0];
  for (let at = 3; at < data.length; at += 4) {
    least = Math.min(least, data[at] ?? 0);
    most = Math.max(most, data[at] ?? 0);
  }
  const isOpaque = least === 255;
  const blob = await new Promise<Blob | null>((done) =>
    canvas.toBlob(done, isOpaque ? "image/jpeg" : "image/png", 0.9),
  );
  if (!blob || most === 0) throw damaged;
  return { bytes: new Uint8Array(await blob.arrayBuffer()), extension: isOpaque ? "jpg" : "png", isOpaque };
}
