// Opening files and links. Whatever comes in is a new pack, so nothing is ever overwritten.

import { type Files, Stopped } from "../../core/core";
import { t } from "../../ui/language";
import { notify } from "../../ui/notices";
import { describe } from "../report";
import { href } from "../route";
import { general } from "../work";
import { arrival } from "./arrival";
import { errand, filesOf } from "./errand";
import { readLink } from "./link";
import { addPack } from "./packs";
import { show } from "./saving";

/** The core has limits for each kind of file. These only keep a wrong choice from being read into memory. */
const MAX_MEGABYTES = 128;
const MAX_FILES = 10_000;

type Named = [path: string, file: File];

interface Opened {
  names: string[];
  notes: string[];
  summary?: string | null;
}

export function openFiles(chosen: File[]): Promise<void> {
  const what = chosen.map((file) => file.name).join(t("、", ", "));
  return arrive(what, async (signal) => {
    const named = chosen.map((file): Named => [file.name, file]);
    // Sources that are chosen with other files are the parts of one pack.
    const source = chosen.find((file) => /\.sgs$/i.test(file.name));
    if (source && chosen.length > 1) return openIn(await read(named), "", stem(source.name), signal);
    const all: Opened = { names: [], notes: [] };
    for (const [path, bytes] of await read(named)) {
      try {
        const { names, notes, summary } = await openOne(path, bytes, signal);
        all.names.push(...names);
        all.notes.push(...notes);
        all.summary = [all.summary, summary].filter(Boolean).join(t("；", "; "));
      } catch (error) {
        if (chosen.length === 1 || error instanceof Stopped) throw error;
        all.notes.push(describe(error));
      }
    }
    if (all.names.length === 0 && all.notes.length > 0) throw new Error(all.notes.join("\n"));
    return all;
  });
}

export function openFolder(folder: FileSystemDirectoryEntry): Promise<void> {
  return arrive(folder.name, async (signal) => openIn(await read(await under(folder)), "", folder.name, signal));
}

export function openLink(text: string): Promise<void> {
  const what = t("分享链接", "the link");
  return arrive(what, async (signal) => {
    const { name, general: first, zip, without } = readLink(text);
    const opened = await openIn(new Map([["link.zip", zip]]), "link.zip", name, signal, name);
    general.value = first;
    const note = t(
      `有 ${without} 个图片或快照文件太大，没有放进链接。需要的话，请向作者要压缩包。`,
      `Pictures or snapshots that were too large for the link: ${without}. Ask its author for the zip.`,
    );
    return { ...opened, notes: without > 0 ? [note, ...opened.notes] : opened.notes };
  });
}

async function arrive(what: string, job: (signal: AbortSignal) => Promise<Opened>): Promise<void> {
  const stopper = new AbortController();
  const stop = (): void => {
    stopper.abort();
    arrival.value = undefined;
  };
  arrival.value = { state: "opening", what, stop };
  try {
    const { names, notes, summary } = await job(stopper.signal);
    const listed = names.map((name) => t(`“${name}”`, name)).join(t("、", ", "));
    const added = t(
      `已存为新的扩展包${listed}，原有的作品都还在。`,
      `Added ${listed}. Your other packs are as they were.`,
    );
    const isPlain = notes.length === 0 && !summary;
    const whole = summary ? `${summary}${t("。", ". ")}${added}` : added;
    arrival.value = isPlain ? undefined : { state: "opened", what, summary: whole, notes };
    if (isPlain && names.length > 0) notify(added);
  } catch (error) {
    if (!stopper.signal.aborted) arrival.value = { state: "failed", what, why: describe(error) };
  }
}

async function openOne(path: string, bytes: Uint8Array, signal: AbortSignal): Promise<Opened> {
  if (!/\.sgsr$/i.test(path)) return openIn(new Map([[path, bytes]]), path, stem(path), signal);
  const { openReplay } = await import("../play/openReplay");
  await openReplay(path, bytes);
  return { names: [], notes: [] };
}

async function openIn(files: Files, path: string, name: string, signal: AbortSignal, title?: string): Promise<Opened> {
  if (signal.aborted) throw new Stopped();
  const { packs, notes, summary } = await errand(files, "open_file", { path, name }, signal);
  const added = [];
  for (const pack of packs) added.push(await addPack(title || pack.name, filesOf(pack.files)));
  // Back or a reload must not open a link a second time.
  if (location.hash.startsWith("#/open")) location.replace(href("general"));
  else location.assign(href("general"));
  if (added[0]) show(added[0]);
  return { names: added.map((pack) => pack.name), notes, summary };
}

async function read(named: Named[]): Promise<Map<string, Uint8Array>> {
  if (named.reduce((sum, [, file]) => sum + file.size, 0) > MAX_MEGABYTES * 2 ** 20) {
    throw new Error(
      t(
        `文件超过了 ${MAX_MEGABYTES} MB，请确认没有选错。`,
        `That is more than ${MAX_MEGABYTES} MB. Check that it is the right file.`,
      ),
    );
  }
  const files = new Map<string, Uint8Array>();
  for (const [path, file] of named) files.set(path, new Uint8Array(await file.arrayBuffer()));
  return files;
}

async function under(root: FileSystemDirectoryEntry): Promise<Named[]> {
  const [found, folders] = [[] as Named[], [root]];
  for (const folder of folders) {
    const reader = folder.createReader();
    for (;;) {
      const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (entries.length === 0) break;
      for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
        if (entry.isDirectory) {
          folders.push(entry as FileSystemDirectoryEntry);
          continue;
        }
        const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
        found.push([entry.fullPath.slice(root.fullPath.length + 1), file]);
      }
      if (found.length + folders.length > MAX_FILES) {
        throw new Error(
          t(
            `文件夹里的文件超过了 ${MAX_FILES} 个，请确认没有选错。`,
            `That is more than ${MAX_FILES} files. Check that it is the right folder.`,
          ),
        );
      }
    }
  }
  return found;
}

function stem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}
