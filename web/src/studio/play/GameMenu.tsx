import type { JSX } from "preact";
import { Dialog } from "../../ui/Dialog";
import { Icon, type IconName } from "../../ui/Icon";
import { t } from "../../ui/language";
import { type Game, keepAsScenario, move, pace, saveReplay, sit } from "./game";

export function GameMenu({ game, onClose }: { game: Game; onClose: () => void }): JSX.Element {
  const { position, view, result, recorded } = game.moment;
  const who = view.players[position.seat - 1]?.name;
  const deed = (icon: IconName, label: string, act: () => void): JSX.Element => (
    <button
      type="button"
      onClick={() => {
        onClose();
        act();
      }}
    >
      <Icon name={icon} />
      {label}
    </button>
  );
  const takeSeat = async (): Promise<void> => {
    await sit({ part: "playing", open: false });
    pace.value = "flowing";
  };
  const backToReplay = (): void => {
    pace.value = "paused";
    void move(() => ({ do: "seek", answers: position.answers.length }));
  };
  return (
    <Dialog title={game.origin.name} onClose={onClose}>
      <div class="game-view-options">
        <label class="field">
          <span>{position.part === "playing" ? t("我的座位", "My seat") : t("视角", "Seen from")}</span>
          <select value={position.seat} onChange={(event) => sit({ seat: Number(event.currentTarget.value) })}>
            {view.players.map(({ seat, place, name }) => (
              <option key={seat} value={seat}>
                {`${place} · ${name}`}
              </option>
            ))}
          </select>
        </label>
        <label class="row">
          <input
            type="checkbox"
            checked={position.open}
            onChange={(event) => sit({ open: event.currentTarget.checked })}
          />
          {t("亮出所有手牌和身份", "Show every hand and role")}
        </label>
      </div>
      <div class="game-deeds">
        {!result && position.part !== "playing" && deed("play", t(`从这里接手${who}`, `Play on as ${who}`), takeSeat)}
        {!result &&
          position.part === "playing" &&
          deed("resume", t("托管给电脑", "Let a bot play for me"), () => sit({ part: "watching" }))}
        {recorded > 0 &&
          position.part !== "reviewing" &&
          deed("undo", t("回到录像", "Back to the replay"), backToReplay)}
        {deed("scenarios", t("把这一刻存为测试", "Keep this moment as a scenario"), keepAsScenario)}
        {deed("download", t("保存录像", "Save the replay"), saveReplay)}
      </div>
      <p class="faint">
        {t(
          "点角色可以看技能和装备；长按或悬停任何牌、技能可以看说明。用键盘时，方向键选，回车确定，Esc 取消。",
          "Tap a seat for its skills and equipment. Hold or hover over any card or skill for its text. By keyboard, the arrows move, Enter chooses and Escape cancels.",
        )}
      </p>
    </Dialog>
  );
}
