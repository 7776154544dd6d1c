import type { Requests } from "../../../generated/requests";
import { useLoaded } from "../../ui/loading";
import { type Offers, optionsOf, type TableChoice } from "./choice";

export interface Offered {
  /** The last stay until the next have come. */
  offers?: Offers;
  error?: unknown;
  /** Whether they are those of what is chosen now. */
  isFresh: boolean;
}

/** What there is to choose from, for a table that is set so far. */
export function useOffered(
  ask: (soFar: Requests["play_offers"]) => Promise<Offers>,
  chosen: TableChoice,
  inputs: unknown[] = [],
): Offered {
  const { mode, players, general } = chosen;
  const load = async (): Promise<Offers> => {
    // Only the offers say which options there are, and an option can change the rest of them.
    const usual = await ask({ mode, players, general, options: [] });
    const options = optionsOf(usual, chosen);
    return options.length > 0 ? ask({ mode, players, general, options }) : usual;
  };
  const { lastGood, error, isBusy } = useLoaded(load, [mode, players, general, chosen.options, ...inputs]);
  return { offers: lastGood, error, isFresh: !isBusy && error === undefined };
}
