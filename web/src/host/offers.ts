import { useEffect, useState } from "preact/hooks";
import type { Offers } from "../table/setting/choice";
import { request } from "./api";
import type { Requests } from "./types";

/** What the host's packs offer for a table that is set so far. The last stay until the next have come. */
export function useOffers(soFar: Requests["offers"]): { offers?: Offers; error?: unknown; isFresh: boolean } {
  const [state, setState] = useState<{ offers?: Offers; error?: unknown; key?: string }>({});
  const key = JSON.stringify(soFar);
  useEffect(() => {
    let isWanted = true;
    request<Offers>("offers", soFar).then(
      (offers) => isWanted && setState({ offers, key }),
      (error: unknown) => isWanted && setState(({ offers }) => ({ offers, error, key })),
    );
    return () => {
      isWanted = false;
    };
  }, [key]);
  return { ...state, isFresh: state.key === key && state.error === undefined };
}

export function modeTitle(offers: Offers | undefined, mode: string): string {
  return offers?.modes.find(({ name }) => name === mode)?.title ?? mode;
}
