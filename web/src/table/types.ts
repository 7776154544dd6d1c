// The protocol's data, named by where it occurs, since the generator numbers types whose names clash.

import type { Replies } from "../../generated/replies";

type Moment = Replies["play_move"];

export type View = Moment["view"];
export type Player = View["players"][number];
export type Card = Player["hand"][number];
export type Question = NonNullable<Moment["question"]>;
export type Answer = Question["answers"][number];
export type LogLine = Moment["log"][number];
export type Ending = NonNullable<Moment["result"]>;
export type Glossary = Replies["play_open"]["glossary"];

/** The address of a general's art. One who has none gets a made-up portrait. */
export type PortraitOf = (general: string) => string | undefined;

/** What makes a seat, a card or a skill into something to choose. */
export interface Choosable {
  /** Its position among the question's answers, if it is one. */
  answer?: number;
  selected?: boolean;
  hinted?: boolean;
  onChoose: (event: MouseEvent) => void;
}
