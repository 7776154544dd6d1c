// A pack as a zip. Making one needs no worker, so the work can be rescued whatever else has failed.

import { type Zippable, zipSync } from "fflate";
import type { Files } from "../../core/core";
import { download } from "../../ui/download";
import { borrowed, files, filesToCompile } from "../work";
import { errand, filesOf } from "./errand";

/** `folder` is empty, or ends in a slash. */
export function zipOf(pack: Files, folder = ""): Uint8Array<ArrayBuffer> {
  const entries: Zippable = {};
  for (const [path, content] of pack) {
    const isText = typeof content === "string";
    entries[folder + path] = [isText ? new TextEncoder().encode(content) : content, { level: isText ? 9 : 0 }];
  }
  return zipSync(entries) as Uint8Array<ArrayBuffer>;
}

export function downloadZip(name: string, pack: Files): void {
  download(`${fileName(name)}.zip`, zipOf(pack, `${fileName(name)}/`), "application/zip");
}

/** The open pack, with any that it needs from outside its folder. */
export async function wholePack(): Promise<Files> {
  if (borrowed.peek().size === 0) return files.peek();
  const [whole] = await errand(filesToCompile.peek(), "whole_pack", {});
  return whole ? filesOf(whole.files) : files.peek();
}

/** One that Windows allows, and that sgs does not pass over as hidden. */
export function fileName(name: string): string {
  const plain = name.replace(/[\\/:*?"<>|\p{Cc}]/gu, "_").replace(/^[.~#\s]+|[.\s]+$/g, "");
  return /^(con|prn|aux|nul|com\d|lpt\d|node_modules|__MACOSX)?(\.|$)/i.test(plain) ? `pack_${plain}` : plain;
}
