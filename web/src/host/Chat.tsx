import type { JSX, TargetedSubmitEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../ui/language";
import { facts } from "./api";
import type { Connection } from "./connection";

export function Chat({ connection }: { connection: Connection }): JSX.Element {
  const [lines, box] = [connection.chat.value, useRef<HTMLDivElement>(null)];
  useEffect(() => void box.current?.scrollTo(0, box.current.scrollHeight), [lines]);
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    connection.send({ op: "chat", text: String(new FormData(event.currentTarget).get("text")) });
    if (connection.isOpen.peek()) event.currentTarget.reset();
  };
  return (
    <div class="chat">
      <div ref={box} role="log" aria-label={t("聊天", "Chat")}>
        {lines.length === 0 && <p class="faint">{t("还没有人说话。", "Nobody has spoken yet.")}</p>}
        {lines.map(({ from, name, text }, index) => (
          <p key={index} data-yours={from === connection.you.value}>
            <bdi>{name}</bdi>
            {text}
          </p>
        ))}
      </div>
      <form class="row" onSubmit={submit}>
        <input
          class="grow"
          name="text"
          aria-label={t("说点什么", "Say something")}
          placeholder={t("说点什么", "Say something")}
          maxLength={facts.value?.longest_text}
          autocomplete="off"
          enterkeyhint="send"
        />
        <button type="submit">{t("发送", "Send")}</button>
      </form>
    </div>
  );
}
