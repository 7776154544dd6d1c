// The host's messages, named by where they occur. `scripts/host-types.mjs` writes them from the Rust.

import type { Replies } from "../../generated/host-reply";
import type { Requests } from "../../generated/host-request";

export type { Replies, Requests };

export type Order = Requests["order"];
export type Preferences = Extract<Order, { op: "prefer" }>["preferences"];
export type Notice = Replies["notice"];

type Of<Type> = Extract<Notice, { type: Type }>;

export type RoomState = Of<"room">["room"];
export type Settings = RoomState["settings"];
export type Archive = RoomState["archives"][number];
export type ChatLine = Of<"chat">["lines"][number];
export type Waiting = NonNullable<Of<"waiting">["waiting"]>;
export type Ask = NonNullable<Of<"asked">["ask"]>;
export type Words = Replies["error"];
