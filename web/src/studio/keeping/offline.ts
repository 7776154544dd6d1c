// Storing the whole site, so that it works offline, and taking up a new release.
//
// Invariant: a new release waits until no tab is using the old one, whose files it would take away.

import { signal } from "@preact/signals";
import { CORES, compiled } from "../../core/modules";
import { t } from "../../ui/language";
import { notify } from "../../ui/notices";
import { folderId } from "./disk";
import { save, storeFailure } from "./saving";

const TABS = "sgs-studio-tabs";

export const isOfflineReady = signal(false);
export const waitingRelease = signal<ServiceWorker | undefined>(undefined);

/** A folder's page has to be the one that its own sgs serves, so it is never stored. */
export async function storeSite(): Promise<void> {
  if (folderId || !import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  navigator.locks.request(TABS, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
  // The first screen has the network to itself.
  await compiled(CORES.writing);
  const registration: ServiceWorkerRegistration | undefined = await navigator.serviceWorker.register("sw.js");
  if (!registration) return;
  const look = (): void => {
    isOfflineReady.value = registration.active?.state === "activated";
    waitingRelease.value = (registration.active && registration.waiting) ?? undefined;
    for (const worker of [registration.installing, registration.waiting, registration.active]) {
      worker?.addEventListener("statechange", look);
    }
  };
  registration.addEventListener("updatefound", look);
  look();
}

export async function takeUpRelease(release: ServiceWorker): Promise<void> {
  const tabs = (await navigator.locks.query()).held?.filter((lock) => lock.name === TABS) ?? [];
  await save();
  if (storeFailure.peek()) {
    notify(t("还有修改没能保存，现在不能更新。", "There is unsaved work, so it cannot be updated now."), "bad");
  } else if (tabs.length > 1) {
    notify(t("请先关闭工坊的其他标签页，再更新。", "Close the studio's other tabs first."), "bad");
  } else {
    release.addEventListener("statechange", () => void (release.state === "activated" && location.reload()));
    release.postMessage({ type: "SKIP_WAITING" });
  }
}
