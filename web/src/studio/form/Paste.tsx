import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { useDoing } from "../../ui/loading";
import { Failure } from "../Failure";
import { paste } from "./actions";

interface Props {
  /** The general that gets the skills which come with no general of their own. */
  into?: string;
  initial?: string;
  onDone?: () => void;
}

const SAMPLE = "文士 蜀 3体力 男\n夜读：结束阶段，你可以摸两张牌。\n自勉：当你受到伤害后，你可以摸一张牌。";

export function PasteDialog({ onClose, onDone, ...box }: Props & { onClose: () => void }): JSX.Element {
  const finish = (): void => {
    onClose();
    onDone?.();
  };
  return (
    <Dialog title={t("写下或贴上一名武将", "Write or paste a general")} onClose={onClose}>
      <p class="faint">
        {t(
          "第一行写名字、势力和体力，下面每行一个技能。",
          "A name, a kingdom and HP, and then a skill to a line, in Chinese. ",
        )}
        {box.into
          ? t(
              "可以一次贴几名；只贴技能，就加给现在这名武将。",
              "There can be several. Skills alone go to this general.",
            )
          : t("只写一句技能描述也行。", "One skill's text will do.")}
      </p>
      <PasteBox {...box} deed={t("填入", "Fill in")} onDone={finish} />
    </Dialog>
  );
}

export function PasteBox({ into, initial = "", deed, onDone }: Props & { deed: string }): JSX.Element {
  const [text, setText] = useState(initial);
  const { isBusy, error, run } = useDoing();
  const submit = (event: Event): void => {
    event.preventDefault();
    if (text.trim()) void run(() => paste(text, into).then(onDone));
  };
  return (
    <form class="stack paste-box" onSubmit={submit}>
      <textarea
        rows={5}
        value={text}
        autofocus
        aria-label={t("技能描述，或整名武将", "A skill's text, or a whole general")}
        placeholder={SAMPLE}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)}
      />
      <Failure error={error} />
      <button type="submit" class="primary" disabled={isBusy || !text.trim()}>
        {isBusy ? t("正在起草……", "Drafting…") : deed}
      </button>
    </form>
  );
}
