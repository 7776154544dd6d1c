import { useEffect, useState } from "preact/hooks";
import { describe } from "../report";

/** The last result stays until the next has come. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[]): { value?: T; failure?: string } {
  const [state, setState] = useState<{ value?: T; failure?: string }>({});
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setState({ value }),
      (error) => isWanted && setState({ failure: describe(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, inputs);
  return state;
}
