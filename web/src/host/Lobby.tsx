import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { t } from "../ui/language";
import { useLoaded } from "../ui/loading";
import { explain, request } from "./api";
import { Frame } from "./Frame";
import { NameButton } from "./Naming";
import { modeTitle, offersFor } from "./offers";
import type { Replies } from "./types";

const BETWEEN_LOOKS = 4000;

export function Lobby(): JSX.Element {
  const { value: rooms, error, retry } = useLoaded(() => request<Replies["rooms"]>("rooms"), []);
  const offers = useLoaded(() => offersFor({ options: [] }), []).lastGood;
  useEffect(() => {
    const timer = setInterval(() => document.hidden || retry(), BETWEEN_LOOKS);
    return () => clearInterval(timer);
  }, []);
  return (
    <Frame tools={<NameButton />}>
      <div class="page stack">
        <header class="row">
          <h1 class="grow">{t("大厅", "Lobby")}</h1>
          <a class="button primary" href="#/new">
            <Icon name="plus" />
            {t("开一桌", "Make a room")}
          </a>
        </header>
        {error !== undefined && (
          <p class="callout bad" role="alert">
            {explain(error)}
          </p>
        )}
        {rooms?.length === 0 && (
          <p class="panel no-rooms">
            <b>{t("虚位以待", "No rooms yet")}</b>
            {t(
              "还没有房间。开一桌，把链接发给朋友；空位由电脑补上。",
              "Make one and send friends its link. Bots take the empty seats.",
            )}
          </p>
        )}
        <div class="rooms">
          {rooms?.map(({ id, summary: { title, mode, seats, seated, playing } }) => (
            <a key={id} class="panel" href={`#/${id}`}>
              <span class="row">
                <h2 class="grow">{title || modeTitle(offers, mode)}</h2>
                <span class={playing ? "chip warn" : "chip good"}>
                  {playing ? t("对局中，可观战", "Playing") : t("等人", "Open")}
                </span>
              </span>
              <span class="row faint">
                {modeTitle(offers, mode)}
                <span class="chairs" role="img" aria-label={`${seated.length} / ${seats}`}>
                  {Array.from({ length: seats }, (_, index) => (
                    <i key={index} data-taken={index < seated.length} />
                  ))}
                </span>
              </span>
              <span class="faint">{seated.join(t("、", ", "))}</span>
            </a>
          ))}
        </div>
      </div>
    </Frame>
  );
}
