import type { JSX } from "preact";
import { t } from "../ui/language";
import { Download } from "./Archives";
import { said } from "./api";
import type { GameProps } from "./Game";

/** What there is to do once the game is over. */
export function Over({ connection, room, game, onLeave }: GameProps): JSX.Element {
  const archive = room.archives.find((archive) => archive.game === game.number);
  const [error, flags] = [connection.game.value.result?.error, archive?.scenarios.length ?? 0];
  return (
    <>
      {game.stopped && <p class="asked faint">{said(game.stopped)}</p>}
      {error && (
        <p class="callout bad fault" role="alert">
          {t("扩展包出错了：", "A pack went wrong: ")}
          {error.message}
        </p>
      )}
      <div class="prompt-buttons">
        {room.owner === connection.you.value && (
          <button type="button" class="primary" onClick={() => connection.send({ op: "start" })}>
            {t("再来一局", "Play again")}
          </button>
        )}
        <button type="button" onClick={onLeave}>
          {flags > 0
            ? t(`回房间，看 ${flags} 处标记`, `To the room and its flags: ${flags}`)
            : t("回房间", "To the room")}
        </button>
        {archive && (
          <Download room={connection.id} game={game.number} made={archive.replay} label={t("录像", "Replay")} />
        )}
      </div>
    </>
  );
}
