import { type Offered, useOffered } from "../../table/setting/offers";
import { files, general } from "../work";
import { choices } from "./choices";
import { playCore } from "./game";

/** What there is to choose from in setting a table, for a game or for a study. */
export function useOffers(): Offered {
  const chosen = { ...choices.value, general: choices.value.general ?? general.value };
  return useOffered((soFar) => playCore.call("play_offers", soFar), chosen, [files.value]);
}
