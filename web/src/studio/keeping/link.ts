// A link that holds a pack: `#/open?v=1&size=…&name=…&general=…&zip=…`. A fragment is never sent to a server.
//
// `zip` is the pack's zip in base64url, and comes last. `size` is its length, which tells a link that was cut short.
// `general`, if it is there, is the one to show first.

import { fromBase64, toBase64 } from "../../core/base64";
import type { Files } from "../../core/core";
import { t } from "../../ui/language";
import { zipOf } from "./zip";

const FORMAT_VERSION = 1;
/** In bytes of zip. Pictures and snapshots go in only while it stays within this. */
const COMFORTABLE = 24_000;
/** A browser may refuse an address of more than a million characters. */
const MOST = 700_000;

export interface Link {
  address: string;
  leftOut: string[];
}

export function linkTo(site: string, name: string, pack: Files, general?: string): Link {
  const isSpare = (path: string): boolean => typeof pack.get(path) !== "string" || !/\.(sgs|toml)$/i.test(path);
  const kept = new Map([...pack].filter(([path]) => !isSpare(path)));
  let size = zipOf(kept).length;
  if (size > MOST) {
    throw new Error(t("这个扩展包太大，链接装不下。请发压缩包。", "This pack is too large for a link. Send the zip."));
  }
  const leftOut: string[] = [];
  for (const [path, content] of [...pack].filter(([path]) => isSpare(path)).sort((a, b) => a[1].length - b[1].length)) {
    const more = content.length > COMFORTABLE * 50 ? COMFORTABLE : zipOf(new Map([[path, content]])).length;
    if (size + more > COMFORTABLE) {
      leftOut.push(path);
    } else {
      kept.set(path, content);
      size += more;
    }
  }
  const zip = toBase64(zipOf(kept)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const params = {
    v: FORMAT_VERSION,
    size: zip.length,
    name,
    ...(general && { general }),
    ...(leftOut.length > 0 && { without: leftOut.length }),
  };
  const query = new URLSearchParams(Object.entries({ ...params, zip }).map(([key, value]) => [key, String(value)]));
  return { address: `${site}#/open?${query}`, leftOut };
}

/** `text` may be a whole message with the link in it, broken over lines. */
export function readLink(text: string): { name: string; general?: string; zip: Uint8Array; without: number } {
  const query = /#\/open\??(.*)/.exec(text.replace(/\s/g, "").replaceAll("&amp;", "&"))?.[1];
  if (query === undefined) {
    throw new Error(
      t("这不是武将工坊的分享链接，或者只复制了开头。", "This is not a link to a pack, or is only its start."),
    );
  }
  const params = new URLSearchParams(query);
  if (Number(params.get("v")) > FORMAT_VERSION) {
    throw new Error(
      t("这个链接是新版工坊生成的，请先更新工坊再打开。", "A newer studio made this link. Update this one first."),
    );
  }
  const [size, zip = ""] = [Number(params.get("size")), /^[\w-]*/.exec(params.get("zip") ?? "")?.[0]];
  if (!(size > 0 && zip.length >= size && size % 4 !== 1)) {
    throw new Error(
      t(
        "链接不完整，多半是被聊天软件截断了。请让对方重新发送完整的链接，或者改发压缩包。",
        "The link is cut short, most likely by a chat program. Ask for the whole of it, or for the zip.",
      ),
    );
  }
  return {
    name: params.get("name") ?? "",
    general: params.get("general") ?? undefined,
    zip: fromBase64(zip.slice(0, size).replaceAll("-", "+").replaceAll("_", "/")),
    without: Number(params.get("without")) || 0,
  };
}
