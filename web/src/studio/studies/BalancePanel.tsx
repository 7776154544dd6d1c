import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Files } from "../../core/core";
import { Pills } from "../../table/setting/Pills";
import { TableChoices } from "../../table/setting/TableChoices";
import { t } from "../../ui/language";
import { choices, choose, requestOf } from "../play/choices";
import type { Offers } from "../play/types";
import { general, packId } from "../work";
import { BalanceReport } from "./BalanceReport";
import { RunBar } from "./RunBar";
import { isOutdated, Runner, textsOf } from "./runs";

const runner = new Runner("balance");
const games = signal(500);
/** The version that was measured before the pack's last change. */
const earlier = signal<Files | undefined>(undefined);

effect(() => {
  void packId.value;
  earlier.value = undefined;
});

export function BalancePanel({ offers, isFresh }: { offers: Offers; isFresh: boolean }): JSX.Element {
  const own = offers.generals.filter((offer) => offer.own);
  const [picked, pick] = useState(general.peek());
  const [compares, setCompares] = useState(false);
  const subject = picked === "" ? undefined : (own.find((offer) => offer.name === picked) ?? own[0]);
  const run = runner.run.value;
  const before = run?.reply && isOutdated(run) ? run.files : earlier.value;
  const start = (): void => {
    const { players, packs = [], options = [] } = requestOf(offers, choices.value, true);
    earlier.value = before;
    const against = compares && before ? textsOf(before) : null;
    const table = { mode: offers.mode, players, packs, options };
    void runner.start({ ...table, games: games.value, seed: 0, bots: [], general: subject?.id, against });
  };
  const mode = offers.modes.find((mode) => mode.name === offers.mode)?.title;
  return (
    <>
      <section class="panel stack">
        <h2>{t("强不强？", "How strong?")}</h2>
        <p class="faint">
          {t(
            "电脑用你的武将打很多局，再换别的武将坐同一个位置、摸同样的牌，比一比胜率。",
            "Bots play many games with your general, and the same deals with another in that seat, and compare the wins.",
          )}
        </p>
        <Pills
          label={t("测谁", "Measure")}
          options={[
            ...own.map(({ name }): [string, string] => [name, name]),
            ["", t("整个武将池", "The whole roster")],
          ]}
          value={subject?.name ?? ""}
          onChoose={pick}
        />
        <Pills
          label={t("局数（四倍的局数，误差减半）", "Games (four times as many halve the error)")}
          options={[100, 500, 2000, 10000].map((count) => [count, `${count}`])}
          value={games.value}
          onChoose={(count) => {
            games.value = count;
          }}
        />
        <details>
          <summary>{t(`牌桌：${mode} · ${offers.players}人`, `The table: ${mode} for ${offers.players}`)}</summary>
          <TableChoices offers={offers} chosen={choices.value} choose={choose} />
        </details>
        {before && (
          <label class="row">
            <input type="checkbox" checked={compares} onInput={(event) => setCompares(event.currentTarget.checked)} />
            {t("和改动之前测过的那一版对比", "Compare with the version that was measured before the change")}
          </label>
        )}
        <RunBar
          run={run}
          label={t("开始测强度", "Measure")}
          disabled={!isFresh}
          onStart={start}
          onStop={() => runner.stop()}
        />
      </section>
      {run?.reply && <BalanceReport balance={run.reply} />}
    </>
  );
}
