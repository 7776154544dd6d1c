import type { Replies } from "../../../generated/replies";
import type { Requests } from "../../../generated/requests";
import type { Choices } from "./choices";

export type Moment = Replies["play_move"];
export type Position = Moment["position"];
export type Move = Requests["play_move"];
export type NewGame = Requests["play_start"];
export type Offers = Replies["play_offers"];

/** All that it takes to open a game again, but for how far it has got. */
export interface Origin {
  /** The id of the pack that it was opened beside. */
  pack: string;
  /** Of its file, without the ending. */
  name: string;
  /** A `.sgsr`, in base64. It holds the packs as they were. */
  file: string;
  /** For a game that was started here: how, and the fingerprint of the pack's code then. */
  started?: { request: NewGame; choices: Choices; code: number };
}
