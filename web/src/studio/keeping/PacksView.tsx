import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { confirm, notify } from "../../ui/notices";
import { AskDialog, type Asking } from "../AskDialog";
import { report } from "../report";
import { go } from "../route";
import { packId } from "../work";
import { folderPack, folderPlace, isFolderCopy } from "./folder";
import { isOfflineReady } from "./offline";
import { openFiles, openLink } from "./opening";
import {
  binPack,
  DAYS_IN_BIN,
  destroyPack,
  duplicatePack,
  freeName,
  type Listed,
  listPacks,
  MAX_NAME,
  openPack,
  renamePack,
  startPack,
  unbinPack,
  usualName,
} from "./packs";
import { packName, packsChanged } from "./saving";
import { when } from "./times";
import { VersionsPanel } from "./VersionsPanel";
import "./packs.css";

export default function PacksView(): JSX.Element {
  const packs = useLoaded(listPacks, [packsChanged.value, packName.value]).value ?? [];
  const [asking, ask] = useState<Asking>();
  const chooser = useRef<HTMLInputElement>(null);
  const [kept, binned] = [packs.filter((pack) => !pack.deleted), packs.filter((pack) => pack.deleted)];

  const askName = async (): Promise<void> =>
    ask({
      title: t("新建扩展包", "New pack"),
      label: t("名字", "Name"),
      initial: await freeName(usualName()),
      maxLength: MAX_NAME,
      yes: t("新建", "Create"),
      act: (name) => startPack(name).then(() => go("general")),
    });
  const askLink = (): void =>
    ask({
      title: t("打开分享链接", "Open a link"),
      label: t("把朋友发来的链接粘贴到这里", "Paste the link that you were sent"),
      yes: t("打开", "Open"),
      act: (link) => void openLink(link),
    });
  const open = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const chosen = [...(currentTarget.files ?? [])];
    currentTarget.value = "";
    if (chosen.length > 0) void openFiles(chosen);
  };

  return (
    <div class="page packs">
      <div class="stack">
        <section class="panel stack">
          <h2>{t("我的扩展包", "My packs")}</h2>
          <div class="row">
            <button type="button" class="primary" onClick={askName}>
              <Icon name="plus" />
              {t("新建", "New")}
            </button>
            <button type="button" onClick={() => chooser.current?.click()}>
              <Icon name="folder" />
              {t("打开文件", "Open a file")}
            </button>
            <button type="button" onClick={askLink}>
              {t("打开链接", "Open a link")}
            </button>
            <input ref={chooser} type="file" multiple hidden onChange={open} />
          </div>
          <ul class="shelf">
            {kept.map((pack) => (
              <Pack key={pack.id} pack={pack} ask={ask} />
            ))}
          </ul>
          <p class="faint">
            {t(
              "可以打开 zip 压缩包、.sgs 代码、.sgsb 打包文件、.sgsr 录像，或写着技能描述的 Excel、CSV、txt，也可以直接拖进页面。打开的内容会存为新的扩展包。",
              "Open or drop a zip, a .sgs source, a .sgsb bundle, a .sgsr replay, or card texts in Excel, CSV or txt. Each becomes a new pack.",
            )}
          </p>
        </section>
        {binned.length > 0 && <Bin packs={binned} />}
        <Safety />
      </div>
      <VersionsPanel ask={ask} />
      {asking && <AskDialog {...asking} onClose={() => ask(undefined)} />}
    </div>
  );
}

function Pack({ pack, ask }: { pack: Listed; ask: (asking: Asking) => void }): JSX.Element {
  const { id, name, edited, fileCount } = pack;
  const [isOpen, isFolder] = [id === packId.value, id === folderPack];
  const rename = (): void =>
    ask({
      title: t("改名", "Rename"),
      label: t("名字", "Name"),
      initial: name,
      maxLength: MAX_NAME,
      yes: t("改名", "Rename"),
      act: (answer) => renamePack(id, answer),
    });
  const bin = async (): Promise<void> => {
    await binPack(id);
    notify(t(`“${name}”已放进回收站，可以找回。`, `${name} is in the bin, and can be brought back.`));
  };
  return (
    <li aria-current={isOpen} aria-label={name}>
      <button type="button" class="cover" onClick={() => openPack(id).then(() => go("general"), report)}>
        <span class="seal" aria-hidden="true">
          {[...name][0]}
        </span>
        <span class="grow">
          <strong>{name}</strong>
          <span class="faint">
            {t(`${when(edited)} · ${fileCount} 个文件`, `${when(edited)} · files: ${fileCount}`)}
          </span>
          {isFolder && <span class="faint">{folderPlace.value}</span>}
        </span>
      </button>
      <div class="row">
        {isOpen && <span class="chip good">{t("正在编辑", "Open")}</span>}
        {isFolderCopy(id) && (
          <span class="chip">{isFolder ? t("文件夹", "Folder") : t("文件夹的备份", "Copy of a folder")}</span>
        )}
        <span class="grow" />
        {!isFolder && (
          <button type="button" class="quiet" onClick={rename}>
            {t("改名", "Rename")}
          </button>
        )}
        <button type="button" class="quiet" onClick={() => duplicatePack(id).catch(report)}>
          {t("复制", "Duplicate")}
        </button>
        {!isFolder && (
          <button type="button" class="quiet" onClick={() => bin().catch(report)}>
            {t("删除", "Delete")}
          </button>
        )}
      </div>
    </li>
  );
}

function Bin({ packs }: { packs: Listed[] }): JSX.Element {
  const destroy = async ({ id, name }: Listed): Promise<void> => {
    const warning = t(`“${name}”和它的历史版本将无法找回。`, `${name} and its versions cannot be brought back.`);
    const deed = t("彻底删除", "Delete for good");
    if (await confirm(deed, warning, deed)) await destroyPack(id);
  };
  return (
    <section class="panel stack">
      <h2>{t("回收站", "Bin")}</h2>
      <ul class="bin">
        {packs.map((pack) => (
          <li key={pack.id} class="row">
            <span class="grow">{pack.name}</span>
            <button type="button" onClick={() => unbinPack(pack.id).catch(report)}>
              <Icon name="undo" />
              {t("找回", "Bring back")}
            </button>
            <button type="button" class="quiet" onClick={() => destroy(pack).catch(report)}>
              {t("彻底删除", "Delete for good")}
            </button>
          </li>
        ))}
      </ul>
      <p class="faint">{t(`删除的扩展包保留 ${DAYS_IN_BIN} 天。`, `A pack stays here for ${DAYS_IN_BIN} days.`)}</p>
    </section>
  );
}

function Safety(): JSX.Element {
  const isPersistent = useLoaded(async () => navigator.storage?.persisted(), [packsChanged.value]).value;
  return (
    <p class="faint safety">
      {isOfflineReady.value && <span class="chip good">{t("断网也能用", "Works offline")}</span>}
      {folderPack
        ? t(
            "文件夹的历史版本和其他扩展包只保存在这个浏览器里。",
            "Versions and other packs are kept only in this browser. ",
          )
        : t("作品只保存在这个浏览器里，不会上传。", "Your work is kept in this browser, and is never uploaded. ")}
      {isPersistent
        ? t("清除网站数据会把它们一并清掉，", "Clearing the site's data would remove it, ")
        : t(
            "空间不足或久未打开时，浏览器可能把它们清掉，",
            "The browser may clear it when short of room or after long disuse, ",
          )}
      {t("记得不时到“导出”页下载压缩包。", "so download the zip from Share now and then.")}
    </p>
  );
}
