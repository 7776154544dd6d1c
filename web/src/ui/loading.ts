// Following work that takes a while: what a component shows, and what a button does.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { lang } from "./language";

export interface Loaded<T> {
  /** The last that came. It stays while the next is on its way, and goes if that fails. */
  value?: T;
  /** The same, but it outlasts a failure. */
  lastGood?: T;
  error?: unknown;
  /** Whether these are not yet those of the present inputs. */
  isBusy: boolean;
  retry: () => void;
}

interface Options {
  /** Nothing is loaded while it is false. */
  when?: boolean;
  /** Shows a value even if the inputs have changed meanwhile, so that a drag is followed. */
  showsStale?: boolean;
}

/** Loads again when the language or one of `inputs` changes. One load runs at a time, and only the last of those that wait. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[], options: Options = {}): Loaded<T> {
  const { when = true, showsStale = false } = options;
  const [outcome, setOutcome] = useState<{ value?: T; lastGood?: T; error?: unknown; of?: unknown[] }>({});
  const [tries, setTries] = useState(0);
  const queue = useRef<{ next?: () => Promise<void>; isRunning?: boolean }>({}).current;
  const wanted = [lang.value, tries, ...inputs];
  const work = async (): Promise<void> => {
    queue.isRunning = true;
    for (let next = queue.next; next; next = queue.next) {
      queue.next = undefined;
      await next();
    }
    queue.isRunning = false;
  };
  useLayoutEffect(() => {
    if (!when) return;
    let isWanted = true;
    queue.next = async () => {
      try {
        const value = await load();
        if (isWanted || showsStale) setOutcome({ value, lastGood: value, of: wanted });
      } catch (error) {
        if (isWanted) setOutcome(({ lastGood }) => ({ lastGood, error, of: wanted }));
      }
    };
    if (!queue.isRunning) void work();
    return () => {
      [isWanted, queue.next] = [false, undefined];
    };
  }, [when, ...wanted]);
  const { of, ...loaded } = outcome;
  const isBusy = wanted.some((input, at) => !Object.is(input, of?.[at]));
  return { ...loaded, isBusy, retry: () => setTries((count) => count + 1) };
}

interface Doing {
  isBusy: boolean;
  /** Why the last one failed. */
  error?: unknown;
  /** Does nothing while another is under way. */
  run: (deed: () => Promise<unknown> | unknown) => Promise<void>;
}

export function useDoing(): Doing {
  const [state, setState] = useState<Omit<Doing, "run">>({ isBusy: false });
  const run: Doing["run"] = async (deed) => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      await deed();
      setState({ isBusy: false });
    } catch (error) {
      setState({ isBusy: false, error });
    }
  };
  return { ...state, run };
}
