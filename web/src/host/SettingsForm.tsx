import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { choiceOf, generalOf, type Offers, type TableChoice, tableOf } from "../table/setting/choice";
import { GeneralChoices } from "../table/setting/GeneralChoices";
import { useOffered } from "../table/setting/offers";
import { Pills } from "../table/setting/Pills";
import { TableChoices } from "../table/setting/TableChoices";
import { lang, t } from "../ui/language";
import { useDoing } from "../ui/loading";
import { explain, facts } from "./api";
import { name } from "./identity";
import { offersFor } from "./offers";
import type { Settings } from "./types";

interface Props {
  heading: string;
  deed: string;
  /** Absent for a new room. */
  settings?: Settings;
  /** Who has each seat. */
  sitters?: (string | undefined)[];
  onSubmit: (settings: Settings) => Promise<void> | void;
  onCancel: () => void;
}

type Manners = Omit<Settings, keyof ReturnType<typeof tableOf> | "promise">;

interface Choices extends TableChoice, Manners {
  seat: number;
}

interface PartProps {
  offers: Offers;
  chosen: Choices;
  choose: (changes: Partial<Choices>) => void;
}

export function SettingsForm({ heading, deed, settings, sitters, onSubmit, onCancel }: Props): JSX.Element {
  const [chosen, setChosen] = useState(() => choicesOf(settings));
  const { isBusy, error: refusal, run } = useDoing();
  const { offers, error, isFresh } = useOffered(offersFor, chosen);
  const choose = (changes: Partial<Choices>): void => setChosen((before) => ({ ...before, ...changes }));
  const submit = (): Promise<void> => run(() => offers && onSubmit(settingsOf(offers, chosen)));
  const trouble = error ?? refusal;
  return (
    <div class="page stack table-setting">
      <h1>{heading}</h1>
      {!offers && error === undefined && <p class="faint">{t("正在摆桌……", "Setting the table…")}</p>}
      {offers && (
        <div class="setup-panels">
          <div class="stack">
            <TableChoices offers={offers} chosen={chosen} choose={choose} />
            {offers.generals.length > 0 && (
              <Promised offers={offers} chosen={chosen} choose={choose} sitters={sitters} />
            )}
          </div>
          <RoomManners offers={offers} chosen={chosen} choose={choose} />
        </div>
      )}
      <footer class="row">
        {trouble !== undefined && (
          <p class="callout bad" role="alert">
            {explain(trouble)}
          </p>
        )}
        <button type="button" onClick={onCancel}>
          {t("取消", "Cancel")}
        </button>
        <button type="button" class="primary" disabled={isBusy || !isFresh} onClick={submit}>
          {deed}
        </button>
      </footer>
    </div>
  );
}

function Promised({ offers, chosen, choose, sitters = [name.value] }: PartProps & Pick<Props, "sitters">): JSX.Element {
  const seats = Array.from({ length: offers.players }, (_, index) => index + 1);
  return (
    <section class="panel stack">
      <h2>{t("点将", "The general under test")}</h2>
      <GeneralChoices
        label={t(
          "让一个座位必定拿到这名武将（全桌都会知道）",
          "One seat is sure to get this general, and all will know",
        )}
        offers={offers}
        chosen={chosen}
        choose={choose}
      />
      {offers.general && (
        <Pills
          label={t("给哪个座位", "For which seat")}
          options={seats.map((seat) => [seat, `${seat} ${sitters[seat - 1] ?? ""}`.trim()])}
          value={Math.min(chosen.seat, offers.players)}
          onChoose={(seat) => choose({ seat })}
        />
      )}
    </section>
  );
}

function RoomManners({ chosen, choose }: PartProps): JSX.Element {
  const seconds = (all: number[]): [number, string][] => all.map((count) => [count, t(`${count}秒`, `${count} s`)]);
  return (
    <section class="panel stack">
      <h2>{t("房间", "The room")}</h2>
      <label class="field">
        <span>{t("房名", "Its name")}</span>
        <input
          defaultValue={chosen.title}
          maxLength={facts.value && 2 * facts.value.longest_name}
          onInput={(event) => choose({ title: event.currentTarget.value })}
        />
      </label>
      <Pills
        label={t("操作时限，超时由电脑代打", "Time for an answer, before a bot stands in")}
        options={seconds([15, 30, 60, 120, 600])}
        value={chosen.answer_seconds}
        onChoose={(answer_seconds) => choose({ answer_seconds })}
      />
      <Pills
        label={t("响应时间：人人都可能出牌时，全桌一起等", "Time for a reply that anyone might hold")}
        options={seconds([2, 3, 4, 6, 10])}
        value={chosen.window_seconds}
        onChoose={(window_seconds) => choose({ window_seconds })}
      />
      <Pills
        label={t("电脑出牌的速度", "The bots' pace")}
        options={[
          [1500, t("慢速", "Slow")],
          [800, t("常速", "Normal")],
          [300, t("快速", "Fast")],
          [0, t("不等待", "Instant")],
        ]}
        value={chosen.pace_milliseconds}
        onChoose={(pace_milliseconds) => choose({ pace_milliseconds })}
      />
      <Pills
        label={t("战报和提示的语言", "The language of the log and the questions")}
        options={[
          [false, "中文"],
          [true, "English"],
        ]}
        value={chosen.english}
        onChoose={(english) => choose({ english })}
      />
      <label class="mode-option">
        <input
          type="checkbox"
          checked={chosen.listed}
          onInput={(event) => choose({ listed: event.currentTarget.checked })}
        />
        <span class="grow">
          {t("显示在大厅里（否则只能凭链接进入）", "Show it in the lobby, and not only by its link")}
        </span>
      </label>
    </section>
  );
}

function choicesOf(settings?: Settings): Choices {
  if (settings) {
    const [general, deputy] = settings.promise?.general.split("/") ?? [];
    return { ...settings, ...choiceOf(settings), general, deputy, seat: settings.promise?.seat ?? 1 };
  }
  const title = t(`${name.peek()}的房间`, `${name.peek()}'s room`);
  const times = { answer_seconds: 30, window_seconds: 4, pace_milliseconds: 800 };
  return { ...times, title, listed: true, english: lang.peek() === "en", options: {}, banned: "", seat: 1 };
}

function settingsOf(offers: Offers, chosen: Choices): Settings {
  const { title, listed, english, answer_seconds, window_seconds, pace_milliseconds } = chosen;
  const general = generalOf(offers, chosen);
  const promise = general ? { general, seat: Math.min(chosen.seat, offers.players) } : null;
  return {
    ...tableOf(offers, chosen),
    promise,
    title,
    listed,
    english,
    answer_seconds,
    window_seconds,
    pace_milliseconds,
  };
}
