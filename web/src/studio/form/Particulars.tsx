import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Form, FormGeneral } from "../../../generated/replies";
import { nameIn } from "../../table/reading";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { CardPreview } from "../cards/CardPreview";
import { CardButton, isNarrow } from "./Card";
import { Chooser } from "./Chooser";
import { fill, latest, type Target, type } from "./edits";
import { Kingdoms } from "./Kingdoms";
import { NameField } from "./NameField";
import { PasteDialog } from "./Paste";
import { Stepper } from "./Stepper";
import { Unsaved, useTyping } from "./typing";

const FIELDS = [
  "nameGeneral",
  "title",
  "kingdoms",
  "health",
  "armour",
  "female",
  "id",
  "designer",
  "artist",
  "companions",
] as const;

/** All that is on a general's card but its skills. */
export function Particulars({ form, general }: { form: Form; general: FormGeneral }): JSX.Element {
  const target = { general: general.key };
  const [pasted, setPasted] = useState<string>();
  const [hp, most] = latest(target, "health", general.health);
  const isFemale = latest(target, "female", general.is_female);
  const further = [general.id, general.designer, general.artist, ...general.companions.map(nameIn)].filter(Boolean);
  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    if (!text.includes("\n")) return;
    event.preventDefault();
    setPasted(text);
  };
  return (
    <section class="panel stack particulars" aria-label={t("武将", "The general")}>
      <div class="names">
        <div class="field">
          <span>{t("名字", "Name")}</span>
          <NameField
            target={target}
            name={general.name}
            isUnnamed={general.is_unnamed}
            label={t("武将名", "General's name")}
            onPaste={onPaste}
          />
        </div>
        <Line general={general} field="title" label={t("称号", "Title")} hint={t("可以不填", "Optional")} />
        {isNarrow.value && (
          <CardButton general={general.key} class="thumbnail" label={t("卡牌与插画", "The card and its art")}>
            <CardPreview general={general.key} />
            <small>
              <Icon name="picture" />
              {t("插画", "Art")}
            </small>
          </CardButton>
        )}
      </div>
      <Kingdoms target={target} form={form} stored={general.kingdoms} />
      <div class="figures">
        <Stepper
          label={t("体力上限", "Max HP")}
          value={most}
          range={[1, form.max_hp]}
          onChange={(now) => type(target, { do: "health", value: [hp === most ? now : Math.min(hp, now), now] })}
        />
        <Stepper
          label={t("初始体力", "Starting HP")}
          value={hp}
          range={[1, most]}
          onChange={(now) => type(target, { do: "health", value: [now, most] })}
        />
        <Stepper
          label={t("护甲", "Armour")}
          value={latest(target, "armour", general.armour)}
          range={[0, form.max_hp]}
          onChange={(value) => type(target, { do: "armour", value })}
        />
        <fieldset class="field">
          <legend>{t("性别", "Gender")}</legend>
          <div class="joined">
            {[false, true].map((value) => (
              <button
                key={value}
                type="button"
                aria-pressed={value === isFemale}
                onClick={() => fill(target, { do: "female", value })}
              >
                {value ? t("女", "Female") : t("男", "Male")}
              </button>
            ))}
          </div>
        </fieldset>
      </div>
      <details>
        <summary class="faint">
          {t("编号、署名、珠联璧合", "Id, credits and companions")}
          {further.length > 0 && <span class="filled">{further.join(" · ")}</span>}
        </summary>
        <div class="further">
          <Line general={general} field="id" label={t("编号", "Id")} hint="DIY 001" />
          <Line general={general} field="designer" label={t("设计", "Designer")} />
          <Line general={general} field="artist" label={t("画师", "Artist")} />
          <Companions target={target} stored={general.companions} />
        </div>
      </details>
      {FIELDS.map((field) => (
        <Unsaved key={field} target={target} field={field} />
      ))}
      {pasted !== undefined && <PasteDialog into={general.key} initial={pasted} onClose={() => setPasted(undefined)} />}
    </section>
  );
}

interface LineProps {
  general: FormGeneral;
  field: "title" | "id" | "designer" | "artist";
  label: string;
  hint?: string;
}

function Line({ general, field, label, hint }: LineProps): JSX.Element {
  const typing = useTyping({ general: general.key }, general[field], (value) => ({ do: field, value }));
  return (
    <label class="field">
      <span>{label}</span>
      <input placeholder={hint} autocomplete="off" {...typing} />
    </label>
  );
}

function Companions({ target, stored }: { target: Target; stored: string[] }): JSX.Element {
  const [isChoosing, setChoosing] = useState(false);
  const companions = latest(target, "companions", stored);
  const set = (value: string[]): void => fill(target, { do: "companions", value });
  return (
    <fieldset class="field companions">
      <legend>{t("珠联璧合（国战）", "Companions, for 国战")}</legend>
      <div class="row">
        {companions.map((key) => (
          <button
            key={key}
            type="button"
            aria-label={t(`去掉${nameIn(key)}`, `Remove ${nameIn(key)}`)}
            onClick={() => set(companions.filter((other) => other !== key))}
          >
            {nameIn(key)}
            <Icon name="close" />
          </button>
        ))}
        <button type="button" onClick={() => setChoosing(true)}>
          <Icon name="plus" />
          {t("选一名武将", "Choose a general")}
        </button>
      </div>
      {isChoosing && (
        <Chooser
          of="companions"
          title={t("与谁珠联璧合", "Choose a companion")}
          isTaken={({ key }) => key === target.general || companions.includes(key)}
          onChoose={({ key }) => set([...companions, key])}
          onClose={() => setChoosing(false)}
        />
      )}
    </fieldset>
  );
}
