// One seat of the table that is being set.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { KeptProp, TrialSeat } from "../../../generated/replies";
import { nameIn, skillsOf } from "../../table/reading";
import { Seat } from "../../table/Seat";
import { readable } from "../../table/tips";
import type { Player } from "../../table/types";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { portraitOf } from "../cards/portraits";
import { Choice, Counter, Removable, Toggle } from "./controls";
import { GeneralPicker, SkillPicker, type Stock } from "./pickers";
import { Zone } from "./Zone";

interface Props {
  stock: Stock;
  name: string;
  seat: TrialSeat;
  /** As the core lays it out. It comes a moment after each change. */
  player?: Player;
  current: boolean;
  /** The keys of the skills that anyone at the table has. */
  seated: string[];
  onChange: (changes: Partial<TrialSeat>) => void;
  onRemove?: () => void;
}

export function SeatEditor(all: Props): JSX.Element {
  const { stock, name, seat, player, current, seated, onChange, onRemove } = all;
  const [picking, setPicking] = useState<"general" | "deputy" | "skill">();
  const close = (): void => setPicking(undefined);
  const pick = (changes: Partial<TrialSeat>): void => {
    close();
    onChange(changes);
  };
  const isAtTable = (held: object) => (prop: KeptProp) =>
    prop.own || Object.hasOwn(held, prop.key) || prop.skills.some((skill) => seated.includes(skill));
  const [hp, max] = [seat.hp ?? player?.hp ?? 0, seat.max_hp ?? player?.max_hp ?? 0];
  const zone = (label: string) => ({ stock, label, title: t(`${name}的${label}`, `${name}: ${label}`) });
  const given = seat.skills.map(nameIn);
  return (
    <article class="panel seat-editor" aria-label={name}>
      <div class="seat-head">
        <div class="seat-room">
          {player && (
            <Seat
              player={player}
              glossary={stock.glossary}
              portraitOf={portraitOf}
              current={current}
              choice={{ onChoose: () => setPicking("general") }}
            />
          )}
        </div>
        <div class="stack">
          <div class="row">
            <h2>{name}</h2>
            <button type="button" class="grow" onClick={() => setPicking("general")}>
              {seat.general ? nameIn(seat.general) : t("选武将", "Pick a general")}
            </button>
            {onRemove && (
              <button type="button" class="quiet" aria-label={t("撤掉这个座位", "Remove this seat")} onClick={onRemove}>
                <Icon name="close" />
              </button>
            )}
          </div>
          <Counter label={t("体力", "HP")} value={hp} least={1} most={max} onChange={(hp) => onChange({ hp })} />
          <Counter
            label={t("上限", "Max")}
            value={max}
            least={1}
            onChange={(max_hp) => onChange({ max_hp, hp: seat.hp === null ? null : Math.min(seat.hp, max_hp) })}
          />
        </div>
      </div>
      <div class="row seat-skills">
        {(player ? skillsOf(stock.glossary, player) : [])
          .filter((skill) => !given.includes(skill.name))
          .map((skill) => (
            <button key={skill.name} type="button" {...readable(() => [skill])}>
              {skill.name}
            </button>
          ))}
        {seat.skills.map((key) => (
          <Removable
            key={key}
            name={nameIn(key)}
            onRemove={() => onChange({ skills: seat.skills.filter((other) => other !== key) })}
          />
        ))}
        <button type="button" class="add" onClick={() => setPicking("skill")}>
          {t("+ 技能", "+ Skill")}
        </button>
      </div>
      <Zone {...zone(t("手牌", "Hand"))} cards={seat.hand} onChange={(hand) => onChange({ hand })} />
      <div class="zone-row">
        <Zone
          {...zone(t("装备区", "Equipment"))}
          cards={seat.equipped}
          placeOf={(kind) => kind.slot}
          onChange={(equipped) => onChange({ equipped })}
        />
        <Zone
          {...zone(t("判定区", "Judgement"))}
          cards={seat.delayed}
          placeOf={(kind) => (kind.delayed ? kind.key : null)}
          onChange={(delayed) => onChange({ delayed })}
        />
        {stock.props.piles.filter(isAtTable(seat.piles)).map(({ key, name }) => (
          <Zone
            key={key}
            {...zone(name)}
            cards={seat.piles[key] ?? []}
            onChange={(cards) => onChange({ piles: withEntry(seat.piles, key, cards, cards.length > 0) })}
          />
        ))}
      </div>
      {stock.props.marks.filter(isAtTable(seat.marks)).map(({ key, name }) => (
        <Counter
          key={key}
          label={t(`“${name}”标记`, `${name} marks`)}
          value={seat.marks[key] ?? 0}
          least={0}
          onChange={(count) => onChange({ marks: withEntry(seat.marks, key, count, count > 0) })}
        />
      ))}
      <Rarer {...all} onPickDeputy={() => setPicking("deputy")} />
      {picking === "general" && (
        <GeneralPicker
          stock={stock}
          title={t(`${name}的武将`, `The general of ${name}`)}
          onPick={(general) =>
            pick({ general, deputy: general && seat.deputy, hp: null, max_hp: null, kingdom: null, lines: [] })
          }
          onClose={close}
        />
      )}
      {picking === "deputy" && (
        <GeneralPicker
          stock={stock}
          title={t(`${name}的副将`, `The deputy of ${name}`)}
          onPick={(deputy) => pick({ deputy, hp: null, max_hp: null })}
          onClose={close}
        />
      )}
      {picking === "skill" && (
        <SkillPicker
          stock={stock}
          title={t(`给${name}加一个技能`, `Give ${name} a skill`)}
          onPick={(skill) => pick({ skills: [...new Set([...seat.skills, skill])] })}
          onClose={close}
        />
      )}
    </article>
  );
}

function withEntry<T>(entries: Record<string, T>, key: string, value: T, isKept: boolean): Record<string, T> {
  const others = Object.entries(entries).filter(([other]) => other !== key);
  return Object.fromEntries(isKept ? [...others, [key, value]] : others);
}

function Rarer(all: Props & { onPickDeputy: () => void }): JSX.Element {
  const { stock, seat, player, onChange, onPickDeputy } = all;
  const { roles, lords, kingdoms, genders } = stock.props;
  const [main, deputy] = seat.hidden;
  const usual = t("默认", "Usual");
  return (
    <details>
      <summary>{t("身份、势力、状态、副将", "Role, kingdom, states, deputy")}</summary>
      <div class="stack">
        <div class="fields">
          <Choice
            label={t("身份", "Role")}
            options={roles}
            unset={t("无", "None")}
            value={seat.role}
            onChange={(role) => onChange({ role, lord: role !== null && lords.includes(role) })}
          />
          <Choice
            label={t("势力", "Kingdom")}
            options={kingdoms}
            unset={usual}
            value={seat.kingdom}
            onChange={(kingdom) => onChange({ kingdom })}
          />
          <Choice
            label={t("性别", "Gender")}
            options={genders}
            unset={usual}
            value={seat.gender}
            onChange={(gender) => onChange({ gender })}
          />
        </div>
        <div class="row">
          <Toggle label={t("有主公技", "Lord skills")} on={seat.lord} onChange={(lord) => onChange({ lord })} />
          <Toggle label={t("连环", "Chained")} on={seat.chained} onChange={(chained) => onChange({ chained })} />
          <Toggle
            label={t("翻面", "Face down")}
            on={seat.face_down}
            onChange={(face_down) => onChange({ face_down })}
          />
          <Toggle label={t("阵亡", "Dead")} on={seat.dead} onChange={(dead) => onChange({ dead })} />
        </div>
        <Counter
          label={t("护甲", "Armour")}
          value={seat.armour ?? player?.armour ?? 0}
          least={0}
          onChange={(armour) => onChange({ armour })}
        />
        <div class="row">
          <button type="button" disabled={!seat.general} onClick={onPickDeputy}>
            {seat.deputy
              ? t(`副将：${nameIn(seat.deputy)}`, `Deputy: ${nameIn(seat.deputy)}`)
              : t("+ 副将", "+ Deputy")}
          </button>
          {seat.deputy && (
            <>
              <Toggle
                label={t("主将暗置", "Main hidden")}
                on={main}
                onChange={(on) => onChange({ hidden: [on, deputy] })}
              />
              <Toggle
                label={t("副将暗置", "Deputy hidden")}
                on={deputy}
                onChange={(on) => onChange({ hidden: [main, on] })}
              />
            </>
          )}
          {seat.lines.map((line) => (
            <Removable
              key={line}
              name={line}
              onRemove={() => onChange({ lines: seat.lines.filter((other) => other !== line) })}
            />
          ))}
        </div>
      </div>
    </details>
  );
}
