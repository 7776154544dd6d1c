import type { JSX, TargetedSubmitEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Tool } from "../table/Tool";
import { Dialog } from "../ui/Dialog";
import { t } from "../ui/language";
import { facts } from "./api";
import { Chat } from "./Chat";
import type { Connection } from "./connection";
import type { GameProps } from "./Game";
import { GameMenu } from "./GameMenu";
import { HiddenSkills, useHiddenSkills } from "./HiddenSkills";

const BUBBLE_TIME = 5000;

export function Toolbar(props: GameProps): JSX.Element {
  const { connection, room, game } = props;
  const [opened, setOpened] = useState<"chat" | "flag" | "hidden" | "menu">();
  const close = (): void => setOpened(undefined);
  const isPlaying = !game.over && game.players.includes(connection.you.value ?? 0);
  const [hidden, declines] = [useHiddenSkills(connection), connection.preferences.value.declines_windows];
  return (
    <>
      <Tool icon="menu" label={t("菜单", "Menu")} onClick={() => setOpened("menu")} />
      <span class="game-name grow">{room.settings.title}</span>
      {isPlaying && hidden.length > 0 && (
        <button type="button" class="primary" onClick={() => setOpened("hidden")}>
          {t("预亮", "Hidden")}
        </button>
      )}
      {isPlaying && (
        <button
          type="button"
          class="quiet"
          aria-pressed={declines}
          title={t("全桌一起响应时，一律不出牌", "Decline every reply that the whole table is asked for")}
          onClick={() => connection.prefer({ declines_windows: !declines })}
        >
          {t("不响应", "No replies")}
        </button>
      )}
      <Tool icon="scenarios" label={t("标记", "Flag")} onClick={() => setOpened("flag")} />
      <span class="chat-tool">
        <Tool icon="chat" label={t("聊天", "Chat")} onClick={() => setOpened("chat")} />
        {opened !== "chat" && <Bubble connection={connection} />}
      </span>
      {opened === "chat" && (
        <Dialog title={t("聊天", "Chat")} onClose={close}>
          <Chat connection={connection} />
        </Dialog>
      )}
      {opened === "flag" && <Flagging connection={connection} onClose={close} />}
      {opened === "hidden" && <HiddenSkills connection={connection} onClose={close} />}
      {opened === "menu" && <GameMenu {...props} isPlaying={isPlaying} onClose={close} />}
    </>
  );
}

/** The latest line, for a while, on a screen that has no room for the chat. */
function Bubble({ connection }: { connection: Connection }): JSX.Element | null {
  const line = connection.chat.value.at(-1);
  const [read, setRead] = useState(line);
  useEffect(() => {
    const timer = setTimeout(() => setRead(line), BUBBLE_TIME);
    return () => clearTimeout(timer);
  }, [line]);
  return line && line !== read ? (
    <p class="bubble">
      <bdi>{line.name}</bdi>
      {line.text}
    </p>
  ) : null;
}

function Flagging({ connection, onClose }: { connection: Connection; onClose: () => void }): JSX.Element {
  // The game goes on while the note is written.
  useEffect(() => connection.send({ op: "mark" }), [connection]);
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    connection.send({ op: "flag", note: String(new FormData(event.currentTarget).get("note")) });
    onClose();
  };
  return (
    <Dialog title={t("这里看着不对", "This looks wrong")} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <p>
          {t(
            "标记打开这个窗口的那一刻。对局结束后，它会变成一个测试交给作者；在那之前，别人看不到你的留言。",
            "This flags the moment at which you opened it. The author gets that as a scenario once the game is over, and until then nobody sees your note.",
          )}
        </p>
        <label class="field">
          <span>{t("哪里不对？（可以不填）", "What looks wrong? (optional)")}</span>
          <input name="note" maxLength={facts.value?.longest_text} autocomplete="off" />
        </label>
        <button type="submit" class="primary">
          {t("标记这一刻", "Flag this moment")}
        </button>
      </form>
    </Dialog>
  );
}
