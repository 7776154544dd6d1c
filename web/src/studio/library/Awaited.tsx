import type { ComponentChildren, JSX } from "preact";
import { t } from "../../ui/language";
import type { Loaded } from "../../ui/loading";
import { Waiting } from "../../ui/Waiting";
import { Failure } from "../Failure";

interface Props<T> {
  answer: Loaded<T>;
  children: (value: T) => ComponentChildren;
}

/** An answer, or that it is on its way, or why there is none. */
export function Awaited<T>({ answer: { value, error, retry }, children }: Props<T>): JSX.Element {
  if (value !== undefined) return <>{children(value)}</>;
  return error ? <Failure error={error} retry={retry} /> : <Waiting>{t("正在翻书……", "Looking it up…")}</Waiting>;
}
