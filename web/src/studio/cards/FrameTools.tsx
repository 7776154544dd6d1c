import type { JSX } from "preact";
import type { PrintedGeneral } from "../../../generated/replies";
import type { LookScope } from "../../../generated/requests";
import { download } from "../../ui/download";
import { t } from "../../ui/language";
import { report } from "../report";
import { Check, PictureChooser } from "./controls";
import { changeLook, type Table } from "./edits";
import type { Facts } from "./live";
import { withRasteriser } from "./rasteriser";

export type FrameScope = Exclude<LookScope, "card">;

interface Props {
  facts: Facts;
  general: PrintedGeneral;
  table: Table & { scope: FrameScope };
  onScope: (scope: FrameScope) => void;
  onPicture: (file?: File) => void;
}

/** The narrowest first, which is the one that counts. */
export const FRAME_SCOPES = ["general", "kingdom", "pack"] as const;

export function FrameTools({ facts, general, table, onScope, onPicture }: Props): JSX.Element {
  const kingdom = general.kingdoms[0];
  const names = {
    general: t("这名武将", "This general"),
    kingdom: t(`${kingdom}势力`, `All of ${kingdom}`),
    pack: t("整个扩展包", "The whole pack"),
  };
  const [at, look] = [FRAME_SCOPES.indexOf(table.scope), facts[table.scope]];
  const inherited = (key: "hegemony" | "emblem"): boolean | undefined =>
    FRAME_SCOPES.slice(at).flatMap((scope) => facts[scope][key] ?? [])[0];
  const overriding = FRAME_SCOPES.slice(0, at).find((scope) =>
    (["frame", "hegemony", "emblem"] as const).some((key) => facts[scope][key] !== null && look[key] !== null),
  );
  const template = (format: "png" | "svg") => (): void => {
    const type = format === "png" ? "image/png" : "image/svg+xml";
    const save = (bytes: Uint8Array): void => download(`${t("边框模板", "frame")}.${format}`, bytes as BlobPart, type);
    withRasteriser((rasteriser) => rasteriser.template(facts.drawn.card, format)).then(save, report);
  };
  return (
    <>
      <label class="row">
        <span class="faint">{t("用于", "For")}</span>
        <select class="grow" value={table.scope} onChange={(event) => onScope(event.currentTarget.value as FrameScope)}>
          {FRAME_SCOPES.filter((scope) => kingdom || scope !== "kingdom").map((scope) => (
            <option key={scope} value={scope}>
              {names[scope]}
            </option>
          ))}
        </select>
      </label>
      <div class="row" key={table.scope}>
        <Check
          label={t("国战牌面", "国战 face")}
          isOn={inherited("hegemony") ?? facts.paired_by_default}
          onChange={(hegemony) => changeLook(table, { hegemony })}
        />
        <Check
          label={t("势力徽记", "Kingdom's emblem")}
          isOn={inherited("emblem") ?? true}
          onChange={(emblem) => changeLook(table, { emblem })}
        />
      </div>
      <PictureChooser
        label={look.frame ? t("更换边框", "Change the frame") : t("用自己的边框", "Use your own frame")}
        onChoose={onPicture}
        onRemove={look.frame ? () => onPicture() : undefined}
      />
      {overriding && (
        <p class="callout warn">
          {t(
            `“${names[overriding]}”另有设置，这张牌以它为准。`,
            `“${names[overriding]}” has its own setting, which this card follows.`,
          )}
        </p>
      )}
      <p class="faint">
        {t(
          "边框是一张 744 × 1039、中间透明的 PNG 或 SVG，名字、体力和技能会画在它上面。可以从模板改起：",
          "A frame is a PNG or SVG of 744 × 1039 with a clear middle. The name, HP and skills go on top. Start from a template:",
        )}
      </p>
      <div class="row">
        <button type="button" class="grow" onClick={template("png")}>
          {t("PNG 模板", "PNG template")}
        </button>
        <button type="button" class="grow" onClick={template("svg")}>
          {t("SVG 模板", "SVG template")}
        </button>
      </div>
    </>
  );
}
