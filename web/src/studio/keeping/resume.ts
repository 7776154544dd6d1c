// Which pack the page opens with. A stored one needs no worker, so no pack can keep the author from the others.

import { effect } from "@preact/signals";
import { t } from "../../ui/language";
import { notify } from "../../ui/notices";
import { report } from "../report";
import { href, route } from "../route";
import { packId } from "../work";
import { connectFolder, folderFailure, folderPack, isFolderCopy } from "./folder";
import { recoverUnsaved } from "./journal";
import { note, recall } from "./notes";
import { storeSite } from "./offline";
import { emptyOldBin, listPacks, openPack, startFirstPack } from "./packs";
import { show } from "./saving";

/** A pack that the page has not outlived by this long is taken to have brought it down. */
const PROBATION = 8000;

export async function resume(): Promise<void> {
  await recoverUnsaved().catch(() => {});
  const suspect = recall("sessionStorage", "opening");
  const folder = folderPack && (await connectFolder(folderPack));
  if (folder) show(folder);
  else await openLast();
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
  if (suspect === packId.peek() && route.peek().view !== "open") stepAside();
  watchForCrash();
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

function watchForCrash(): void {
  const clear = (): void => void note("sessionStorage", "opening", undefined);
  effect(() => {
    // Any view may be the one that it is too much for.
    void route.value.view;
    note("sessionStorage", "opening", packId.value);
    const timer = setTimeout(clear, PROBATION);
    return () => clearTimeout(timer);
  });
  addEventListener("pagehide", clear);
}
