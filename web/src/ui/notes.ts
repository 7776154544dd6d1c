// Short strings in the browser's synchronous stores, either of which may be refused.

type Place = "localStorage" | "sessionStorage";

export function recall(place: Place, key: string): string | undefined {
  try {
    return window[place].getItem(`sgs.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function recallJson<T>(place: Place, key: string): T | undefined {
  try {
    return JSON.parse(recall(place, key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined removes the note. False if the browser would not have it. */
export function note(place: Place, key: string, value: string | undefined): boolean {
  try {
    if (value === undefined) window[place].removeItem(`sgs.${key}`);
    else window[place].setItem(`sgs.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

export function keysUnder(place: Place, prefix: string): string[] {
  try {
    return Object.keys(window[place]).flatMap((key) => (key.startsWith(`sgs.${prefix}`) ? [key.slice(4)] : []));
  } catch {
    return [];
  }
}
