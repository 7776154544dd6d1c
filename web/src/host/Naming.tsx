import type { JSX, TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { t } from "../ui/language";
import { facts } from "./api";
import { Frame } from "./Frame";
import { name } from "./identity";

export function Welcome({ isInvited }: { isInvited: boolean }): JSX.Element {
  return (
    <Frame>
      <section class="welcome panel stack">
        <img src="icon.svg" alt="" width="72" height="72" />
        <h1>{isInvited ? t("朋友邀你入座", "You are invited to a table") : t("来者何人", "Who goes there?")}</h1>
        <p class="faint">
          {t("不用注册，也不用安装。报上名号就能玩。", "Nothing to install, and no account. A name is all it takes.")}
        </p>
        <NameForm deed={t("进入", "Come in")} />
      </section>
    </Frame>
  );
}

/** `shown` is what the room calls them, if they are in one. */
export function NameButton({ shown, onRename }: { shown?: string; onRename?: (name: string) => void }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const done = (chosen: string): void => {
    onRename?.(chosen);
    setOpen(false);
  };
  return (
    <>
      <button type="button" class="quiet own-name" title={t("改名", "Change your name")} onClick={() => setOpen(true)}>
        <span>{shown ?? name.value}</span>
        <Icon name="edit" />
      </button>
      {isOpen && (
        <Dialog title={t("改名", "Your name")} onClose={() => setOpen(false)}>
          <NameForm deed={t("确定", "Change it")} onDone={done} />
        </Dialog>
      )}
    </>
  );
}

function NameForm({ deed, onDone }: { deed: string; onDone?: (name: string) => void }): JSX.Element {
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    name.value = String(new FormData(event.currentTarget).get("name")).trim();
    onDone?.(name.value);
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        class="grow"
        name="name"
        aria-label={t("你的名字", "Your name")}
        placeholder={t("你的名字", "Your name")}
        defaultValue={name.peek()}
        maxLength={facts.value?.longest_name}
        pattern=".*\S.*"
        autocomplete="nickname"
        required
      />
      <button type="submit" class="primary">
        {deed}
      </button>
    </form>
  );
}
