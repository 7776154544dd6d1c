// What is being opened, and how that went.

import { signal } from "@preact/signals";

export type Arrival =
  | { state: "opening"; what: string; stop: () => void }
  | { state: "failed"; what: string; why: string }
  | { state: "opened"; what: string; summary: string; notes: string[] };

export const arrival = signal<Arrival | undefined>(undefined);
