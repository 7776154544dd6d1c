import type { JSX } from "preact";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { hasFailed as hasFormFailed, isBusy as isFormBusy } from "../form/edits";
import { href, route } from "../route";
import { packId } from "../work";
import { folderFailure, folderPack, isFolderBehind } from "./folder";
import { isSaving, packName, storeFailure } from "./saving";
import "./keeping.css";

/** The open pack and whether it is saved. It leads to the others. */
export function PackButton(): JSX.Element {
  const [state, words] = saving();
  return (
    <>
      <a
        class="pack-button"
        href={href("packs")}
        title={t("我的扩展包与历史版本", "My packs and earlier versions")}
        aria-current={route.value.view === "packs" ? "page" : undefined}
      >
        <Icon name="folder" />
        <span>{packName.value}</span>
        <Icon name="down" />
      </a>
      <span class="saved-state" data-saving={state}>
        {words}
      </span>
    </>
  );
}

function saving(): ["saved" | "busy" | "failed", string] {
  const isFolder = packId.value === folderPack;
  if (isFolder && folderFailure.value) return ["failed", t("未写入", "Not written")];
  if ((!isFolder && storeFailure.value) || hasFormFailed()) return ["failed", t("未保存", "Not saved")];
  if (isSaving.value || isFormBusy() || (isFolder && isFolderBehind.value)) return ["busy", t("保存中", "Saving")];
  return ["saved", isFolder ? t("已写入", "Written") : t("已保存", "Saved")];
}
