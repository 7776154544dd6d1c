import { useEffect, useState } from "preact/hooks";
import { lang } from "../../ui/language";

export interface Answer<T> {
  /** The last one stays while the next is on its way. */
  value?: T;
  error?: unknown;
  retry: () => void;
}

/** Asks again when the key or the language changes. */
export function useAnswer<T>(key: string, ask: () => Promise<T>): Answer<T> {
  const [answer, setAnswer] = useState<{ value?: T; error?: unknown }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let isWanted = true;
    ask().then(
      (value) => isWanted && setAnswer({ value }),
      (error: unknown) => isWanted && setAnswer({ error }),
    );
    return () => {
      isWanted = false;
    };
  }, [key, lang.value, tries]);
  return { ...answer, retry: () => setTries(tries + 1) };
}
