import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { t } from "../ui/language";
import { notify } from "../ui/notices";
import { facts } from "./api";

export function Invitation({ room }: { room: string }): JSX.Element {
  return (
    <div class="invitation stack">
      <img src={`api/rooms/${room}/qr.svg`} alt={t("房间的二维码", "The room's QR code")} width="168" height="168" />
      <Link label={t("房间的链接", "The room's link")} route={room} />
      {facts.value?.is_local && (
        <p class="callout warn">
          {t(
            "目前只有这台电脑能打开。要让同一网络里的朋友加入，请加上 --listen 0.0.0.0 重新启动主机，房间不会丢。",
            "Only this machine can open it. For friends on your network, start the host again with --listen 0.0.0.0. The room is kept.",
          )}
        </p>
      )}
    </div>
  );
}

export function Link({ label, route }: { label: string; route: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  // The clipboard's own interface is not there on plain http.
  const copy = (): void => {
    field.current?.select();
    if (document.execCommand("copy")) notify(t("链接已复制。", "The link is copied."));
  };
  const base = facts.value?.link ?? new URL(".", location.href);
  return (
    <p class="row">
      <input ref={field} class="grow" aria-label={label} value={`${base}#/${route}`} readOnly />
      <button type="button" onClick={copy}>
        <Icon name="copy" />
        {t("复制", "Copy")}
      </button>
    </p>
  );
}
