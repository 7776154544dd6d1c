// Requests to the host. Addresses are relative, since a proxy may put it under any path.

import { signal } from "@preact/signals";
import { lookUp } from "../table/reading";
import { t } from "../ui/language";
import type { Replies, Words } from "./types";

export class Refused extends Error {
  constructor(readonly words: Words) {
    super(words.en);
  }
}

const UNREACHABLE = { zh: "连不上主机。它可能已经关了，或网络不通。", en: "The host cannot be reached." };

/** With a `body`, it is posted. */
export async function request<Reply>(path: string, body?: object): Promise<Reply> {
  const posted = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`api/${path}`, posted).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (response?.ok && reply !== undefined) return reply;
  throw new Refused(reply?.zh ? reply : UNREACHABLE);
}

export function said({ zh, en }: Words): string {
  return t(zh, en);
}

export function explain(error: unknown): string {
  return error instanceof Refused ? said(error.words) : String(error);
}

export const facts = signal<Replies["host"] | undefined>(undefined);

/** Until they come the page does without art and a link, and whatever else it asks for says what is wrong. */
export async function learnFacts(): Promise<void> {
  facts.value = await request<Replies["host"]>("host").catch(() => facts.peek());
}

export function portraitOf(general: string): string | undefined {
  return lookUp(facts.value?.portraits ?? {}, general);
}
