// Short messages over the page, and questions that have to be answered.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";
import { t } from "./language";

interface Notice {
  text: string;
  tone: "good" | "bad";
}

interface Asking {
  title: string;
  text: string;
  yes: string;
  answer: (agreed: boolean) => void;
}

const notices = signal<Notice[]>([]);
const asking = signal<Asking | undefined>(undefined);

/** Good news goes by itself. Bad news stays until it is dismissed. */
export function notify(text: string, tone: Notice["tone"] = "good"): void {
  const notice = { text, tone };
  notices.value = [...notices.peek().filter((other) => other.text !== text), notice].slice(-3);
  if (tone === "good") setTimeout(() => dismiss(notice), 4000);
}

function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** `yes` names the deed, such as 删除. */
export function confirm(title: string, text: string, yes: string): Promise<boolean> {
  asking.peek()?.answer(false);
  return new Promise((resolve) => {
    const answer = (agreed: boolean): void => {
      asking.value = undefined;
      resolve(agreed);
    };
    asking.value = { title, text, yes, answer };
  });
}

export function Notices(): JSX.Element {
  const question = asking.value;
  return (
    <>
      <div class="notices" role="status">
        {notices.value.map((notice) => (
          <div key={notice.text} class={`callout row ${notice.tone}`}>
            <span class="grow">{notice.text}</span>
            <button type="button" class="quiet" onClick={() => dismiss(notice)} aria-label={t("关闭", "Close")}>
              <Icon name="close" />
            </button>
          </div>
        ))}
      </div>
      {question && (
        <Dialog title={question.title} onClose={() => question.answer(false)}>
          <p>{question.text}</p>
          <footer class="row">
            <button type="button" onClick={() => question.answer(false)}>
              {t("取消", "Cancel")}
            </button>
            <button type="button" class="primary" onClick={() => question.answer(true)}>
              {question.yes}
            </button>
          </footer>
        </Dialog>
      )}
    </>
  );
}
