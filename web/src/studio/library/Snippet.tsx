import type { JSX } from "preact";
import { t } from "../../ui/language";
import { notify } from "../../ui/notices";
import { Source } from "../code/Source";

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(t("已复制到剪贴板。", "Copied to the clipboard."));
  } catch {
    notify(
      t("浏览器不允许写入剪贴板，请选中文字后手动复制。", "The browser refused. Select the text and copy it."),
      "bad",
    );
  }
}

/** Code that can be copied. */
export function Snippet({ text, isSource = true }: { text: string; isSource?: boolean }): JSX.Element {
  const trimmed = text.trimEnd();
  return (
    <div class="snippet">
      {isSource ? <Source text={trimmed} /> : <pre class="source">{trimmed}</pre>}
      <button type="button" onClick={() => copy(`${trimmed}\n`)} aria-label={t("复制代码", "Copy the code")}>
        {t("复制", "Copy")}
      </button>
    </div>
  );
}
