// What there is to choose from in setting a table, for a game or for a study.

import { useEffect, useState } from "preact/hooks";
import { optionsOf } from "../../table/setting/choice";
import { lang } from "../../ui/language";
import { files, general } from "../work";
import { choices } from "./choices";
import { playCore } from "./game";
import type { Offers } from "./types";

/** The last offers stay on the page until the next have come. */
export function useOffers(): { offers?: Offers; error?: unknown; isFresh: boolean } {
  const [state, setState] = useState<{ offers?: Offers; error?: unknown; key?: string }>({});
  const chosen = choices.value;
  const request = {
    mode: chosen.mode,
    players: chosen.players,
    options: state.offers ? optionsOf(state.offers, chosen) : [],
    general: chosen.general ?? general.value,
  };
  const key = JSON.stringify(request);
  useEffect(() => {
    let isWanted = true;
    playCore.call("play_offers", request).then(
      (offers) => isWanted && setState({ offers, key }),
      (error: unknown) => isWanted && setState({ error, key }),
    );
    return () => {
      isWanted = false;
    };
  }, [key, files.value, lang.value]);
  return { ...state, isFresh: state.key === key };
}
