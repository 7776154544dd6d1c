// Setting a table by clicking.

import type { JSX } from "preact";
import type { TrialTable } from "../../../generated/replies";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { confirm } from "../../ui/notices";
import { Trouble } from "../Fault";
import { report } from "../report";
import { general } from "../work";
import { Choice, Removable } from "./controls";
import { type Draft, layFor, update } from "./draft";
import { bench, useJob } from "./jobs";
import type { Stock } from "./pickers";
import { SeatEditor } from "./SeatEditor";
import "./setting.css";
import { Zone } from "./Zone";

/** As many as the table can draw on a phone. */
const MAX_SEATS = 10;

export function Setting({ draft, stock }: { draft: Draft; stock: Stock }): JSX.Element {
  const [{ table, moves }, { props }] = [draft, stock];
  const laid = useJob(() => bench.call("lay_table", table), [table]);
  const set = (changes: Partial<TrialTable>): void => update({ table: { ...table, ...changes } });
  const names = props.seat_names.slice(0, table.seats.length);
  const skillsOf = (key: string | null): string[] => props.generals.find((it) => it.key === key)?.skills ?? [];
  const seated = table.seats.flatMap((seat) => [...seat.skills, ...skillsOf(seat.general), ...skillsOf(seat.deputy)]);
  const remove = (index: number): void =>
    set({ seats: table.seats.toSpliced(index, 1), first: Math.max(0, table.first - Number(index <= table.first)) });
  const mode = props.modes.find(({ key }) => key === table.mode);
  const misfit = mode && mode.players.length > 0 && !mode.players.includes(names.length) && mode.players.join(" / ");
  const cannotStart = laid.error !== undefined || Boolean(misfit);
  return (
    <div class="setting">
      <div class="page stack">
        <Afresh draft={draft} stock={stock} />
        {laid.error !== undefined && <Trouble error={laid.error} />}
        <div class="seat-editors">
          {table.seats.map((seat, index) => (
            <SeatEditor
              key={names[index]}
              stock={stock}
              name={names[index] ?? ""}
              seat={seat}
              player={laid.value?.players[index]}
              current={index === table.first}
              seated={seated}
              onChange={(changes) => set({ seats: table.seats.with(index, { ...seat, ...changes }) })}
              onRemove={table.seats.length > 1 ? () => remove(index) : undefined}
            />
          ))}
        </div>
        {table.seats.length < MAX_SEATS && (
          <button type="button" class="add-seat" onClick={() => set({ seats: [...table.seats, props.plain_seat] })}>
            <Icon name="plus" />
            {t("加一个座位", "Add a seat")}
          </button>
        )}
        <section class="panel commons-editor">
          <div class="zone-row">
            <Zone
              stock={stock}
              label={t("牌堆顶（先摸到的在前）", "Top of the deck, first card first")}
              cards={table.deck}
              onChange={(deck) => set({ deck })}
            />
            <Zone
              stock={stock}
              label={t("弃牌堆", "Discard pile")}
              cards={table.discarded}
              onChange={(discarded) => set({ discarded })}
            />
          </div>
          <div class="fields">
            <Choice
              label={t("谁的回合", "Whose turn")}
              options={names.map((name, index) => ({ key: String(index), name }))}
              value={String(table.first)}
              onChange={(first) => set({ first: Number(first) })}
            />
            <Choice
              label={t("从哪里开始", "Starting at")}
              options={props.starts}
              value={table.start}
              onChange={(start) => set({ start: start ?? table.start })}
            />
            <Choice
              label={t("模式", "Mode")}
              options={props.modes.map(({ key, name, text }) => ({
                key,
                name: t(text?.match(/^(.{1,8})。/)?.[1] ?? name, name),
              }))}
              unset={t("不分胜负", "None")}
              value={table.mode}
              onChange={(mode) => set({ mode })}
            />
            <Choice
              label={t("牌堆其余的牌", "The rest of the deck")}
              options={[
                { key: "cards", name: t("洗好的牌", "Shuffled") },
                { key: "blanks", name: t("白板", "Blanks") },
                { key: "printed", name: t("整副牌，不洗", "As printed") },
                { key: "nothing", name: t("没有了", "Nothing") },
              ]}
              value={table.under}
              onChange={(under) => set({ under: under as TrialTable["under"] })}
            />
          </div>
          {table.lines.length > 0 && (
            <div class="row">
              {table.lines.map((line) => (
                <Removable
                  key={line}
                  name={line}
                  onRemove={() => set({ lines: table.lines.filter((other) => other !== line) })}
                />
              ))}
            </div>
          )}
        </section>
      </div>
      <footer class="row">
        <p class={misfit ? "grow callout warn" : "grow faint"}>
          {misfit
            ? t(`这个模式要 ${misfit} 人。`, `This mode is for ${misfit}.`)
            : t(
                "所有座位都由你操作，受伤、死亡等可以“直接触发”。",
                "You will play every seat, and can make damage or a death just happen.",
              )}
        </p>
        {moves.length > 0 && (
          <button type="button" disabled={cannotStart} onClick={() => update({ playing: true })}>
            {t("照刚才的走法", "Replay my moves")}
          </button>
        )}
        <button
          type="button"
          class="primary"
          disabled={cannotStart}
          onClick={() => update({ playing: true, moves: [] })}
        >
          {t("开始试招", "Play it")}
        </button>
      </footer>
    </div>
  );
}

/** Starting again, from one of the author's generals. */
function Afresh({ draft, stock }: { draft: Draft; stock: Stock }): JSX.Element {
  const own = stock.props.generals.filter(({ pack }) => pack === null);
  const lay = async (name?: string): Promise<void> => {
    const text = t("现在摆好的牌桌和走法会被换掉。", "This table and your moves at it will be replaced.");
    if (!draft.untouched && !(await confirm(t("重新摆桌？", "Set the table afresh?"), text, t("重摆", "Reset"))))
      return;
    general.value = name ?? general.peek();
    await layFor(name).catch(report);
  };
  const other = own.find(({ key }) => key === general.value && draft.table.seats.every((seat) => seat.general !== key));
  return (
    <div class="row afresh">
      <p class="grow faint">{t("点武将换人，点牌改花色和点数。", "Tap a general or a card to change it.")}</p>
      {other && (
        <button type="button" class="primary" onClick={() => lay(other.key)}>
          {t(`改试${other.name}`, `Try ${other.name} instead`)}
        </button>
      )}
      {own.length > 1 ? (
        <select
          aria-label={t("重新摆桌", "Set afresh")}
          value=""
          onChange={({ currentTarget: select }) => {
            void lay(select.value);
            select.value = "";
          }}
        >
          <option value="" disabled>
            {t("为武将重新摆桌…", "Set afresh for…")}
          </option>
          {own.map(({ key }) => (
            <option key={key}>{key}</option>
          ))}
        </select>
      ) : (
        <button type="button" onClick={() => lay()}>
          {t("重新摆桌", "Set afresh")}
        </button>
      )}
    </div>
  );
}
