import type { JSX } from "preact";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { arrival } from "./arrival";

const MAX_NOTES = 300;

export function ArrivalDialog(): JSX.Element | null {
  const now = arrival.value;
  if (!now) return null;
  const close = (): void => {
    if (now.state === "opening") now.stop();
    arrival.value = undefined;
  };
  const title = {
    opening: t(`正在打开${now.what}`, `Opening ${now.what}`),
    failed: t(`打不开${now.what}`, `Could not open ${now.what}`),
    opened: t(`已打开${now.what}`, `Opened ${now.what}`),
  }[now.state];
  return (
    <Dialog title={title} onClose={close}>
      {now.state === "opening" && <progress class="arriving" />}
      {now.state === "failed" && (
        <>
          <p class="callout bad arrival-failure" role="alert">
            {now.why}
          </p>
          <p class="faint">{t("你原有的作品没有任何改动。", "Your own work is as it was.")}</p>
        </>
      )}
      {now.state === "opened" && <p class="callout good">{now.summary}</p>}
      {now.state === "opened" && now.notes.length > 0 && (
        <ul class="arrival-notes">
          {[...new Set(now.notes)].slice(0, MAX_NOTES).map((note) => (
            <li key={note}>{note}</li>
          ))}
          {now.notes.length > MAX_NOTES && <li>……</li>}
        </ul>
      )}
      <footer class="row">
        <button type="button" class={now.state === "opening" ? "" : "primary"} onClick={close}>
          {now.state === "opening" ? t("取消", "Cancel") : t("知道了", "OK")}
        </button>
      </footer>
    </Dialog>
  );
}
