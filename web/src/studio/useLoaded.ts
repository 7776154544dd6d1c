import { useEffect, useState } from "preact/hooks";
import { lang } from "../ui/language";
import { describe } from "./report";

export interface Loaded<T> {
  /** The last one stays while the next is on its way. */
  value?: T;
  /** In the author's words. */
  failure?: string;
  retry: () => void;
}

/** Loads again when the language or one of `inputs` changes. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[]): Loaded<T> {
  const [outcome, setOutcome] = useState<{ value?: T; failure?: string }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setOutcome({ value }),
      (error: unknown) => isWanted && setOutcome({ failure: describe(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [lang.value, tries, ...inputs]);
  return { ...outcome, retry: () => setTries(tries + 1) };
}
