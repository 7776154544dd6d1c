// What the author has to know about their work, on every view, for as long as it is so.

import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { report } from "../report";
import { href } from "../route";
import { packId } from "../work";
import { ArrivalDialog } from "./ArrivalDialog";
import { isDragging } from "./dropping";
import { folderFailure, folderPack, unreadFiles } from "./folder";
import { takeUpRelease, waitingRelease } from "./offline";
import { openPack } from "./packs";
import { collision, type Held, held, isUnsaved, save, storeFailure } from "./saving";
import { downloadZip } from "./zip";

export function Alerts(): JSX.Element {
  const isFolder = packId.value === folderPack;
  const [unstored, unwritten, release] = [storeFailure.value, isFolder && folderFailure.value, waitingRelease.value];
  const isOnDisk = isFolder && !unwritten;
  return (
    <div class="alerts">
      {unstored && (
        <Alert tone={isOnDisk ? "warn" : "bad"} text={cause(unstored) + consequence(isOnDisk)}>
          <button type="button" class="primary" onClick={() => rescue(isUnsaved)}>
            {t("下载压缩包", "Download the zip")}
          </button>
          <button type="button" onClick={save}>
            {t("重试", "Try again")}
          </button>
        </Alert>
      )}
      {unwritten && (
        <Alert
          tone="bad"
          text={t(
            `修改没有写入文件夹：${unwritten}${unstored ? "" : "作品保存在浏览器里，恢复后会自动写入。"}`,
            `Not written to the folder: ${unwritten} ${unstored ? "" : "Your work waits in this browser until it can be."}`,
          )}
        >
          <button type="button" onClick={() => rescue((pack) => pack.id === folderPack)}>
            {t("下载压缩包", "Download the zip")}
          </button>
        </Alert>
      )}
      {isFolder && unreadFiles.value.length > 0 && <Alert tone="warn" text={unreadFiles.value.slice(0, 3).join(" ")} />}
      <Collision />
      {release && (
        <Alert tone="good" text={t("工坊有新版本了。作品不受影响。", "A new release of the studio is ready.")}>
          <button type="button" onClick={() => takeUpRelease(release).catch(report)}>
            {t("现在更新", "Update now")}
          </button>
          <Dismiss onClick={() => (waitingRelease.value = undefined)} />
        </Alert>
      )}
      {isDragging.value && (
        <div class="drop-veil">
          <strong>{t("松手打开", "Drop to open")}</strong>
          {t("会存为新的扩展包，不会覆盖现在的作品", "It becomes a new pack, and overwrites nothing")}
        </div>
      )}
      <ArrivalDialog />
    </div>
  );
}

function Collision(): JSX.Element | null {
  if (!collision.value) return null;
  const { pack, paths } = collision.value;
  const dismiss = (): void => {
    collision.value = undefined;
  };
  const look = (): void => {
    dismiss();
    if (pack !== packId.peek()) openPack(pack).catch(report);
  };
  const text = t(
    `${paths.join("、")} 的同一处在别处也被改动了。现在显示的是那边的写法，你的写法留在历史版本里。`,
    `The same lines of ${paths.join(", ")} were changed elsewhere. You see that edit, and yours is kept as a version.`,
  );
  return (
    <Alert tone="warn" text={text}>
      <a class="button" href={href("packs", { version: "pinned" })} onClick={look}>
        {t("对比", "Compare")}
      </a>
      <Dismiss onClick={dismiss} />
    </Alert>
  );
}

function Alert({ tone, text, children }: { tone: string; text: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class={`callout row ${tone}`} role="alert">
      <p>{text}</p>
      {children}
    </div>
  );
}

function Dismiss({ onClick }: { onClick: () => void }): JSX.Element {
  return (
    <button type="button" class="quiet" onClick={onClick} aria-label={t("关闭", "Close")}>
      <Icon name="close" />
    </button>
  );
}

function rescue(isWanted: (pack: Held) => boolean): void {
  for (const pack of [...held.values()].filter(isWanted)) downloadZip(pack.name, pack.files);
}

function cause({ name }: Error): string {
  if (name === "QuotaExceededError") {
    return t(
      "浏览器的存储空间满了，可以清空回收站或删掉不用的图片。",
      "The browser's store is full. Empty the bin, or remove pictures that you do not use. ",
    );
  }
  if (name === "VersionError") {
    return t(
      "这里的作品是新版工坊保存的，这个旧版读不了，也不会改动它们。请更新工坊。",
      "A newer studio stored the work here. This one cannot read it, and leaves it alone. Update the studio. ",
    );
  }
  return t(
    "浏览器不允许保存，可能是无痕模式或禁用了网站数据。",
    "The browser refuses to store anything, perhaps because the window is private or site data is blocked. ",
  );
}

function consequence(isOnDisk: boolean): string {
  return isOnDisk
    ? t("修改仍会写入文件夹，但留不下历史版本。", "Edits still reach the folder, but no versions are kept.")
    : t(
        "你可以继续编辑，但关闭本页前请下载压缩包。",
        "You can go on, but download the zip before you close this page.",
      );
}
