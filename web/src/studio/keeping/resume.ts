// Which pack the page opens with. A stored one needs no worker, so no pack can keep the author from the others.

import { t } from "../../ui/language";
import { recall } from "../../ui/notes";
import { notify } from "../../ui/notices";
import { report } from "../report";
import { href, route } from "../route";
import { packId } from "../work";
import { watchForCrashes } from "./crashes";
import { connectFolder, folderFailure, folderPack, isFolderCopy } from "./folder";
import { recoverUnsaved } from "./journal";
import { storeSite } from "./offline";
import { emptyOldBin, listPacks, openPack, startFirstPack, unbinPack } from "./packs";
import { show } from "./saving";

export async function resume(): Promise<void> {
  await recoverUnsaved().catch(() => {});
  const folder = folderPack && (await connectFolder(folderPack));
  if (folder) {
    show(folder);
    unbinPack(folder.id).catch(() => {});
  } else await openLast();
  if (route.peek().view === "open") {
    const arriving = followLink();
    if (!packId.peek()) await arriving;
  }
  if (!packId.peek()) await startFirstPack();

  if (folderPack && !folder) {
    const why = folderFailure.peek() ?? "";
    notify(
      t(`没有连上文件夹：${why}现在的修改只保存在浏览器里。`, `${why} Edits are kept only in this browser.`),
      "bad",
    );
  }
  if (watchForCrashes() && route.peek().view !== "open") stepAside();
  addEventListener("hashchange", () => void (route.peek().view === "open" && followLink()));
  emptyOldBin().catch(() => {});
  // Without it the studio still works, only not offline.
  storeSite().catch(() => {});
}

async function openLast(): Promise<void> {
  // A folder's copy belongs to that folder's page.
  const ids = (await listPacks()).filter(({ id, deleted }) => !deleted && !isFolderCopy(id)).map(({ id }) => id);
  const wanted = [recall("sessionStorage", "pack"), recall("localStorage", "pack"), ...ids];
  const last = wanted.find((id) => id && ids.includes(id));
  if (last) await openPack(last);
}

function followLink(): Promise<void> {
  const address = location.href;
  return import("./opening").then(({ openLink }) => openLink(address), report);
}

function stepAside(): void {
  location.replace(href("packs"));
  dispatchEvent(new HashChangeEvent("hashchange"));
  notify(
    t(
      "上次打开这个扩展包时，页面没有正常关闭。作品还在；如果一打开就卡住，可以在这里恢复历史版本。",
      "The page did not close properly when this pack was last opened. If it hangs again, restore an earlier version.",
    ),
  );
}
