import { effect, type Signal, signal } from "@preact/signals";

/** A small setting that this browser remembers, if it is allowed to. */
export function preference<T extends string>(key: string, initial: T): Signal<T> {
  const value = signal(initial);
  try {
    value.value = (localStorage.getItem(`sgs.${key}`) as T | null) ?? initial;
  } catch {
    return value;
  }
  effect(() => {
    const now = value.value;
    try {
      if (now === initial) localStorage.removeItem(`sgs.${key}`);
      else localStorage.setItem(`sgs.${key}`, now);
    } catch {
      // A full store costs only the setting.
    }
  });
  return value;
}
