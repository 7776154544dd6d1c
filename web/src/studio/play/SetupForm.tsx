import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { TableChoices } from "../../table/setting/TableChoices";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { Waiting } from "../../ui/Waiting";
import { Unplayable } from "../Fault";
import { openFiles } from "../keeping/opening";
import { describe } from "../report";
import { choices, choose, requestOf } from "./choices";
import { game, isChoosing, start } from "./game";
import { useOffers } from "./offers";
import { SeatChoices } from "./SeatChoices";

export function SetupForm(): JSX.Element {
  const { offers, error, isFresh } = useOffers();
  const [isStarting, setStarting] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => setRefusal(undefined), [choices.value]);
  const begin = (watch: boolean): void => {
    if (!offers) return;
    const title = offers.modes.find((mode) => mode.name === offers.mode)?.title ?? offers.mode;
    setStarting(true);
    start(
      requestOf(offers, choices.value, watch),
      t(`${title} · ${offers.players}人`, `${title} for ${offers.players}`),
    )
      .catch((cause: unknown) => setRefusal(describe(cause)))
      .finally(() => setStarting(false));
  };
  const goBack = (): void => {
    isChoosing.value = false;
  };
  return (
    <div class="page stack play-setup table-setting">
      <header class="row">
        <h1 class="grow">{t("开一局", "New game")}</h1>
        {game.value && (
          <button type="button" onClick={goBack}>
            <Icon name="undo" />
            {t("回到牌桌", "Back to the table")}
          </button>
        )}
        <ReplayPicker />
      </header>
      {error !== undefined && <Unplayable error={error} />}
      {!offers && error === undefined && <Waiting>{t("正在摆桌……", "Setting the table…")}</Waiting>}
      {offers && (
        <>
          <div class="setup-panels">
            <TableChoices offers={offers} chosen={choices.value} choose={choose} />
            <SeatChoices offers={offers} />
          </div>
          <footer class="row">
            {refusal && (
              <p class="callout bad" role="alert">
                {refusal}
              </p>
            )}
            <button type="button" disabled={isStarting || !isFresh} onClick={() => begin(true)}>
              {t("看电脑对打", "Watch bots")}
            </button>
            <button type="button" class="primary" disabled={isStarting || !isFresh} onClick={() => begin(false)}>
              <Icon name="play" />
              {isStarting ? t("正在洗牌……", "Shuffling…") : t("开始对战", "Start")}
            </button>
          </footer>
        </>
      )}
    </div>
  );
}

function ReplayPicker(): JSX.Element {
  const pick = (input: HTMLInputElement): void => {
    const chosen = [...(input.files ?? [])];
    input.value = "";
    if (chosen.length > 0) void openFiles(chosen);
  };
  return (
    <label class="button replay-picker">
      <Icon name="folder" />
      {t("打开录像", "Open a replay")}
      <input type="file" onChange={(event) => pick(event.currentTarget)} />
    </label>
  );
}
