import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Files } from "../../core/core";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { confirm, notify } from "../../ui/notices";
import type { Asking } from "../AskDialog";
import { Failure } from "../Failure";
import { report } from "../report";
import { go, href, route } from "../route";
import { change, files, packId } from "../work";
import { changedPaths } from "./contents";
import { Difference } from "./Difference";
import { addPack, MAX_NAME } from "./packs";
import { packName, packsChanged } from "./saving";
import { when } from "./times";
import { dropVersion, keepVersion, type Version, versionsChanged, versionsOf } from "./versions";

const AT_FIRST = 12;

/** `#/packs?version=` opens one of them. `pinned` is the newest that is never thinned out. */
export function VersionsPanel({ ask }: { ask: (asking: Asking) => void }): JSX.Element {
  const versions = useLoaded(() => versionsOf(packId.value), [versionsChanged.value, packsChanged.value]).value;
  const [isWhole, setWhole] = useState(false);
  const wanted = route.value.params.get("version");
  const shown = versions?.find(({ id, pinned }) => id === wanted || (wanted === "pinned" && pinned));
  const keep = (): void =>
    ask({
      title: t("存一个版本", "Keep a version"),
      label: t("写一句备注，方便以后找到它", "A few words to find it by"),
      maxLength: MAX_NAME,
      yes: t("保存", "Keep"),
      act: (label) => keepVersion(label, true),
    });
  return (
    <section class="panel stack">
      <h2>{t("历史版本", "Earlier versions")}</h2>
      <div class="row">
        <p class="faint grow">
          {t(
            `“${packName.value}”在你修改时会自动留底，越早的留得越少。自己存的版本一直保留。`,
            `Versions of ${packName.value} are kept as you edit, fewer as they age. Those that you keep yourself stay.`,
          )}
        </p>
        <button type="button" onClick={keep}>
          {t("存一个版本", "Keep a version")}
        </button>
      </div>
      {versions?.length === 0 && <p class="no-versions">{t("还没有历史版本", "There are none yet")}</p>}
      <ol class="versions">
        {versions?.slice(0, isWhole ? undefined : AT_FIRST).map(({ id, time, label, pinned }) => (
          <li key={id} data-pinned={pinned}>
            <a href={href("packs", { version: id })}>
              <time>{when(time)}</time>
              <span class={label ? "" : "faint"}>{label || t("自动留底", "Kept by itself")}</span>
            </a>
          </li>
        ))}
      </ol>
      {versions && versions.length > AT_FIRST && !isWhole && (
        <button type="button" onClick={() => setWhole(true)}>
          {t(`全部 ${versions.length} 个版本`, `All ${versions.length}`)}
        </button>
      )}
      {shown && <VersionDialog key={shown.id} version={shown} />}
    </section>
  );
}

function VersionDialog({ version }: { version: Version }): JSX.Element {
  const { value: old, error } = useLoaded(version.read, []);
  const paths = old ? changedPaths(files.value, old).sort() : [];
  const close = (): void => location.replace(href("packs"));
  const restore = (old: Files): void => {
    void keepVersion(t("恢复旧版本之前", "Before a version was restored"));
    change(Object.fromEntries(changedPaths(files.peek(), old).map((path) => [path, old.get(path) ?? null])));
    notify(t("已恢复。恢复前的内容也留在了历史版本里。", "Restored. What it replaced is kept as a version too."));
    close();
  };
  const copy = async (old: Files): Promise<void> => {
    const { name } = await addPack(t(`${packName.peek()} 旧版`, `${packName.peek()} earlier`), old);
    notify(t(`已存为新的扩展包“${name}”。`, `Added ${name}.`));
    go("packs");
  };
  const drop = async (): Promise<void> => {
    const deed = t("删除版本", "Delete the version");
    if (await confirm(deed, t("这个版本将无法找回。", "It cannot be brought back."), deed)) await dropVersion(version);
  };
  return (
    <Dialog title={`${when(version.time)} ${version.label}`} onClose={close}>
      <Failure error={error} />
      {old && paths.length === 0 && <p>{t("这个版本和现在的内容一样。", "It is the same as the pack is now.")}</p>}
      {old && paths.length > 0 && (
        <>
          <p class="row faint">
            <span class="chip bad">{t("− 现在的", "− now")}</span>
            <span class="chip good">{t("+ 这个版本的", "+ this version")}</span>
          </p>
          <div class="differences">
            {paths.map((path) => (
              <Difference key={path} path={path} now={files.value.get(path)} earlier={old.get(path)} />
            ))}
          </div>
        </>
      )}
      <footer class="row">
        <button type="button" class="quiet" onClick={() => drop().catch(report)}>
          {t("删除", "Delete")}
        </button>
        <span class="grow" />
        <button type="button" disabled={!old} onClick={() => old && copy(old).catch(report)}>
          {t("另存为新包", "Copy to a new pack")}
        </button>
        <button type="button" class="primary" disabled={paths.length === 0} onClick={() => old && restore(old)}>
          {t("恢复", "Restore")}
        </button>
      </footer>
    </Dialog>
  );
}
