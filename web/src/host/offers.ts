import type { Offers } from "../table/setting/choice";
import { request } from "./api";
import type { Requests } from "./types";

/** What the host's packs offer for a table that is set so far. */
export function offersFor(soFar: Requests["offers"]): Promise<Offers> {
  return request("offers", soFar);
}

export function modeTitle(offers: Offers | undefined, mode: string): string {
  return offers?.modes.find(({ name }) => name === mode)?.title ?? mode;
}
