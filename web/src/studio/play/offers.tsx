// What there is to choose from in setting a table, for a game or for a study.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Refusal } from "../../core/core";
import { optionsOf } from "../../table/setting/choice";
import { lang, t } from "../../ui/language";
import { href } from "../route";
import { files, general } from "../work";
import { choices } from "./choices";
import { explain, playCore } from "./game";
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

export function Unplayable({ error }: { error: unknown }): JSX.Element {
  const isTheirs = error instanceof Refusal;
  return (
    <div class="callout bad stack" role="alert">
      <b>
        {isTheirs
          ? t("作品里还有错误，改好才能开局。", "The pack has a mistake to mend first.")
          : t("没能摆好牌桌。", "The table could not be set.")}
      </b>
      <p>{explain(error)}</p>
      {isTheirs && <a href={href("code")}>{t("去看代码", "Go to the code")}</a>}
    </div>
  );
}
