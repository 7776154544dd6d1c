import type { JSX } from "preact";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { t } from "../ui/language";
import { confirm } from "../ui/notices";
import { Settings } from "../ui/Settings";
import type { GameProps } from "./Game";
import { Invitation, Link } from "./Invitation";
import { tokenFor } from "./identity";
import { Watchers } from "./Seats";

export function GameMenu(props: GameProps & { isPlaying: boolean; onClose: () => void }): JSX.Element {
  const { connection, room, game, isPlaying, onClose } = props;
  const handOver = (): void => {
    connection.send({ op: "away", away: true });
    onClose();
  };
  const stop = async (): Promise<void> => {
    onClose();
    const text = t(
      "所有人的这一局都会结束，不分胜负。录像和标记仍会保存。",
      "It ends for everyone, with no winner. Its replay and flags are kept.",
    );
    if (await confirm(t("结束这一局？", "End the game?"), text, t("结束", "End it"))) connection.send({ op: "stop" });
  };
  return (
    <Dialog title={room.settings.title || t("菜单", "Menu")} onClose={onClose}>
      <div class="row">
        {isPlaying && (
          <button type="button" onClick={handOver}>
            <Icon name="robot" />
            {t("托管", "Let a bot play")}
          </button>
        )}
        {!game.over && room.owner === connection.you.value && (
          <button type="button" onClick={stop}>
            {t("结束这一局", "End the game")}
          </button>
        )}
        <a class="button" href="#/">
          {t("回大厅", "To the lobby")}
        </a>
        <span class="grow" />
        <Settings />
      </div>
      <Watchers room={room} seats={game.players} />
      <Invitation room={connection.id} />
      {isPlaying && (
        <details class="stack">
          <summary>{t("换一台设备继续", "Go on from another device")}</summary>
          <p class="faint">
            {t("谁打开这个链接，谁就是你。不要发给别人。", "Whoever opens this link is you. Keep it to yourself.")}
          </p>
          <Link
            label={t("你的座位的链接", "Your seat's link")}
            route={`${connection.id}/${tokenFor(connection.id).value}`}
          />
        </details>
      )}
    </Dialog>
  );
}
