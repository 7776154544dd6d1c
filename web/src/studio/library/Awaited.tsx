import type { ComponentChildren, JSX } from "preact";
import { t } from "../../ui/language";
import { describe } from "../report";
import type { Answer } from "./useAnswer";

interface Props<T> {
  answer: Answer<T>;
  children: (value: T) => ComponentChildren;
}

/** An answer, or that it is on its way, or why there is none. */
export function Awaited<T>({ answer: { value, error, retry }, children }: Props<T>): JSX.Element {
  if (value !== undefined) return <>{children(value)}</>;
  if (error === undefined) {
    return (
      <p class="library-waiting faint" role="status">
        {t("正在翻书……", "Looking it up…")}
      </p>
    );
  }
  return (
    <div class="callout bad row" role="alert">
      <p class="grow">{describe(error)}</p>
      <button type="button" onClick={retry}>
        {t("重试", "Try again")}
      </button>
    </div>
  );
}
