import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Form, FormGeneral } from "../../../generated/replies";
import { nameIn, tint } from "../../table/reading";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { general } from "../work";
import { addGeneral, deleteGeneral, duplicateGeneral } from "./actions";
import { CardButton, isNarrow } from "./Card";
import { identityOf } from "./edits";
import { PasteDialog } from "./Paste";

/** The pack's generals, and what can be done with a whole one. */
export function Roster({ form, current }: { form: Form; current: FormGeneral }): JSX.Element {
  const { generals } = form;
  const [isPasting, setPasting] = useState(false);
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [current.key]);
  return (
    <>
      <div class="roster">
        <nav ref={list} aria-label={t("这个扩展包里的武将", "The generals of this pack")}>
          {generals.map(({ key, name, kingdoms }) => (
            <button
              key={identityOf("general", key)}
              type="button"
              aria-pressed={key === current.key}
              onClick={() => {
                general.value = key;
              }}
            >
              {kingdoms[0] && (
                <small aria-hidden="true" style={tint(form, nameIn(kingdoms[0]))}>
                  {[...nameIn(kingdoms[0])][0]}
                </small>
              )}
              {generals.some((other) => other.key !== key && other.name === name) ? key : name}
            </button>
          ))}
        </nav>
        <button type="button" class="quiet" onClick={addGeneral} aria-label={t("新武将", "New general")}>
          <Icon name="plus" />
          <span class="wide-only">{t("新武将", "New")}</span>
        </button>
        <span class="grow" />
        <Tool icon="paste" label={t("粘贴", "Paste")} onClick={() => setPasting(true)} />
        <Tool icon="copy" label={t("复制", "Duplicate")} onClick={() => duplicateGeneral(current)} />
        <Tool icon="trash" label={t("删除", "Delete")} onClick={() => deleteGeneral(current)} />
      </div>
      {isNarrow.value && !current.is_broken && (
        <CardButton general={current.key} class="primary card-button" label={t("看卡牌", "See the card")}>
          <Icon name="general" />
        </CardButton>
      )}
      {isPasting && (
        <PasteDialog into={current.is_broken ? undefined : current.key} onClose={() => setPasting(false)} />
      )}
    </>
  );
}

function Tool(props: { icon: "paste" | "copy" | "trash"; label: string; onClick: () => void }): JSX.Element {
  const label = t(`${props.label}武将`, `${props.label} a general`);
  return (
    <button type="button" class="quiet" onClick={props.onClick} aria-label={label} title={label}>
      <Icon name={props.icon} />
      <span class="wide-only">{props.label}</span>
    </button>
  );
}
