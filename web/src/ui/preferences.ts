import { effect, type Signal, signal } from "@preact/signals";
import { note, recall } from "./notes";

/** A small setting that this browser remembers, if it is allowed to. */
export function preference<T extends string>(key: string, initial: T): Signal<T> {
  const value = signal((recall("localStorage", key) as T | undefined) ?? initial);
  effect(() => void note("localStorage", key, value.value === initial ? undefined : value.value));
  return value;
}
