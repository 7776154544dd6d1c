import type { JSX } from "preact";
import { t } from "../../ui/language";
import { type Offers, settingOf, type TableChoice } from "./choice";
import { Pills } from "./Pills";
import "./setting.css";

interface Props {
  offers: Offers;
  chosen: TableChoice;
  choose: (changes: Partial<TableChoice>) => void;
}

export function TableChoices(props: Props): JSX.Element {
  const { offers, choose } = props;
  const mode = offers.modes.find((mode) => mode.name === offers.mode);
  return (
    <section class="panel stack">
      <h2>{t("牌桌", "The table")}</h2>
      <fieldset class="modes" aria-label={t("模式", "Mode")}>
        {offers.modes.map(({ name, title, players, own }) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === offers.mode}
            onClick={() => choose({ mode: name, players: undefined, options: {}, packs: undefined })}
          >
            <b>{title}</b>
            <small>
              {[...new Set([Math.min(...players), Math.max(...players)])].join("–")}
              {t(" 人", " players")}
              {own && t(" · 自制", " · yours")}
            </small>
          </button>
        ))}
      </fieldset>
      {mode?.text && <p class="mode-text">{mode.text}</p>}
      {mode && mode.players.length > 1 && (
        <Pills
          label={t("人数", "Players")}
          options={mode.players.map((count) => [count, `${count}`])}
          value={offers.players}
          onChoose={(players) => choose({ players })}
        />
      )}
      {offers.options.map((option) => (
        <Option key={option.name} {...props} option={option} />
      ))}
      {offers.packs.length > 0 && <Packs {...props} />}
    </section>
  );
}

function Option({ option, chosen, choose }: Props & { option: Offers["options"][number] }): JSX.Element {
  const [value, range] = [settingOf(option, chosen), option.range];
  const set = (next: number): void => choose({ options: { ...chosen.options, [option.name]: next } });
  return (
    <label class="mode-option">
      <input
        {...(range ? { type: "range", min: range[0], max: range[1], value } : { type: "checkbox", checked: value > 0 })}
        onInput={({ currentTarget }) => set(range ? currentTarget.valueAsNumber : Number(currentTarget.checked))}
      />
      {range && <b>{value}</b>}
      <span class="grow">{option.text ?? option.name}</span>
    </label>
  );
}

function Packs({ offers, chosen, choose }: Props): JSX.Element {
  const inPlay = chosen.packs ?? offers.packs.filter((pack) => pack.usual).map((pack) => pack.name);
  const toggle = (name: string): void => {
    const packs = inPlay.includes(name) ? inPlay.filter((other) => other !== name) : [...inPlay, name];
    choose({ packs: packs.length > 0 ? packs : undefined });
  };
  return (
    <details>
      <summary>
        {t("扩展包和禁将：", "Packs and bans: ")}
        <span class="faint">
          {offers.packs
            .filter(({ name }) => inPlay.includes(name))
            .map(({ title }) => title)
            .join(t("、", ", "))}
        </span>
      </summary>
      <fieldset class="pills">
        <legend>{t("扩展包（它们依赖的包会一起加入）", "Packs, with those that they depend on")}</legend>
        {offers.packs.map(({ name, title, description }) => (
          <button
            key={name}
            type="button"
            title={description}
            aria-pressed={inPlay.includes(name)}
            onClick={() => toggle(name)}
          >
            {title}
          </button>
        ))}
      </fieldset>
      <label class="field">
        <span>{t("禁将", "Banned generals")}</span>
        <input
          defaultValue={chosen.banned}
          placeholder={t("武将的名字，用空格隔开", "Names, with spaces between")}
          onInput={(event) => choose({ banned: event.currentTarget.value })}
        />
      </label>
    </details>
  );
}
