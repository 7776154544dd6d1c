// Telling whether two files, or two packs, hold the same.

import type { Files } from "../../core/core";

export type Content = string | Uint8Array;

const fingerprints = new WeakMap<Uint8Array, string>();

/** Not a digest from `crypto.subtle`, which cannot be awaited inside a transaction and is absent without HTTPS. */
export function fingerprint(bytes: Uint8Array): string {
  let known = fingerprints.get(bytes);
  if (known === undefined) {
    let [a, b] = [0x811c9dc5, 0x2545f491];
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at] ?? 0;
      a = Math.imul(a ^ byte, 0x01000193);
      b = Math.imul(((b << 5) | (b >>> 27)) ^ byte, 0x9e3779b1);
    }
    known = [bytes.length, a >>> 0, b >>> 0].map((part) => part.toString(36)).join("-");
    fingerprints.set(bytes, known);
  }
  return known;
}

export function same(a: Content | undefined, b: Content | undefined): boolean {
  return a === b || (typeof a === "object" && typeof b === "object" && fingerprint(a) === fingerprint(b));
}

export function changedPaths(old: Files, now: Files): string[] {
  return [...new Set([...old.keys(), ...now.keys()])].filter((path) => !same(old.get(path), now.get(path)));
}

export function sameFiles(a: Files, b: Files): boolean {
  return a === b || changedPaths(a, b).length === 0;
}

/** Undefined removes the file. */
export function withFile(files: Files, path: string, content: Content | undefined): Files {
  const next = new Map(files);
  if (content === undefined) next.delete(path);
  else next.set(path, content);
  return next;
}

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}
