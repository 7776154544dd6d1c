// The folder that `sgs studio` serves, as its page sees it. `crates/host/src/studio` is the other side.

import type { Files } from "../../core/core";
import { lang, t } from "../../ui/language";
import { note, recall } from "../../ui/notes";
import type { Content } from "./contents";

/** Each folder has an address of its own, so a page can never take another folder for its own. */
export const folderId = /^\/folder\/([0-9a-f]{16})\/(index\.html)?$/.exec(location.pathname)?.[1];

export interface Listing {
  name: string;
  place: string;
  /** A tag changes whenever its file does. */
  files: { path: string; tag: string; is_text: boolean }[];
  /** The sources of the packs that it depends on by path. */
  borrowed: [path: string, text: string][];
  /** Why some files are not listed. */
  unread: string[];
}

/** Another editor got there first. */
export class Overtaken extends Error {}

/** Nothing can be read or written for now. */
export class Unreachable extends Error {}

const TOKEN = `token.${folderId}`;
const known = new Map<string, { tag: string; content: Content }>();
let fromLink: string | undefined;

/** Takes the token out of the address, where it could be copied by mistake. */
export function takeToken(): void {
  const token = /^#token=([\w-]+)/.exec(location.hash)?.[1];
  if (!token) return;
  fromLink = token;
  location.replace("#/");
}

async function ask(route: string, params: Record<string, string>, init: RequestInit = {}): Promise<Response> {
  const token = fromLink ?? recall("localStorage", TOKEN) ?? "";
  const response = await fetch(`api/${route}?${new URLSearchParams({ ...params, lang: lang.peek() })}`, {
    ...init,
    headers: { Authorization: `Bearer ${token}` },
    cache: "no-store",
    signal: AbortSignal.timeout(60_000),
  }).catch(() => {
    throw new Unreachable(t("打开这个文件夹的 sgs 已经停止。", "The sgs that served this folder has stopped."));
  });
  if ([401, 404, 405].includes(response.status)) {
    // Another tab may have been opened with the new link.
    if (![undefined, token].includes(recall("localStorage", TOKEN))) fromLink = undefined;
    throw new Unreachable(
      t(
        "本页的链接已经失效，请使用 sgs 这次启动时给出的链接。",
        "This page's link no longer works. Use the one that sgs printed when it last started.",
      ),
    );
  }
  if (fromLink && recall("localStorage", TOKEN) !== token) note("localStorage", TOKEN, token);
  if (response.status === 409) throw new Overtaken();
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function list(): Promise<Listing> {
  return (await ask("files", {})).json();
}

export function isAsKnown({ files }: Listing): boolean {
  return files.length === known.size && files.every(({ path, tag }) => known.get(path)?.tag === tag);
}

export async function read(listing: Listing): Promise<Files> {
  const files = new Map<string, Content>();
  for (const { path, tag, is_text } of listing.files) {
    let file = known.get(path);
    if (file?.tag !== tag) {
      const response = await ask("file", { path, tag });
      file = { tag, content: is_text ? await response.text() : new Uint8Array(await response.arrayBuffer()) };
      known.set(path, file);
    }
    files.set(path, file.content);
  }
  for (const path of known.keys()) if (!files.has(path)) known.delete(path);
  return files;
}

/** Only if the file is still as it was last read. Undefined removes it. */
export async function write(path: string, content: Content | undefined): Promise<void> {
  const params = { path, tag: known.get(path)?.tag ?? "" };
  if (content === undefined) {
    await ask("file", params, { method: "DELETE" });
    known.delete(path);
  } else {
    const response = await ask("file", params, { method: "PUT", body: content as BodyInit });
    known.set(path, { tag: await response.text(), content });
  }
}
