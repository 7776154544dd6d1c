import type { JSX } from "preact";
import { isSaving, packName, storeFailure } from "./saving";

export function PackButton(): JSX.Element {
  return <span data-saving={storeFailure.value ? "failed" : isSaving.value ? "busy" : "saved"}>{packName}</span>;
}
