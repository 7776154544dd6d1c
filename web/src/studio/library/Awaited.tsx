import type { ComponentChildren, JSX } from "preact";
import { t } from "../../ui/language";
import type { Loaded } from "../useLoaded";

interface Props<T> {
  answer: Loaded<T>;
  children: (value: T) => ComponentChildren;
}

/** An answer, or that it is on its way, or why there is none. */
export function Awaited<T>({ answer: { value, failure, retry }, children }: Props<T>): JSX.Element {
  if (value !== undefined) return <>{children(value)}</>;
  if (failure === undefined) {
    return (
      <p class="library-waiting faint" role="status">
        {t("正在翻书……", "Looking it up…")}
      </p>
    );
  }
  return (
    <div class="callout bad row" role="alert">
      <p class="grow">{failure}</p>
      <button type="button" onClick={retry}>
        {t("重试", "Try again")}
      </button>
    </div>
  );
}
