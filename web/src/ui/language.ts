import { effect } from "@preact/signals";
import { preference } from "./preferences";

/** Chinese first: many who read it have a browser that is set to English. */
export const lang = preference<"zh" | "en">("lang", "zh");

effect(() => {
  document.documentElement.lang = lang.value === "zh" ? "zh-CN" : "en";
});

/** The words in the reader's language. A component that calls it is drawn again when that changes. */
export function t(zh: string, en: string): string {
  return lang.value === "zh" ? zh : en;
}
