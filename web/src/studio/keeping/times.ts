import { lang, t } from "../../ui/language";

/** Such as 今天 14:05, or 3月2日 09:30. */
export function when(time: number): string {
  const [date, today, locale] = [new Date(time), new Date(), lang.value === "zh" ? "zh-CN" : "en-GB"];
  const clock = date.toLocaleTimeString(locale, { hour: "2-digit", minute: "2-digit" });
  const yesterday = new Date(today.getFullYear(), today.getMonth(), today.getDate() - 1);
  if (date.toDateString() === today.toDateString()) return t(`今天 ${clock}`, `today ${clock}`);
  if (date.toDateString() === yesterday.toDateString()) return t(`昨天 ${clock}`, `yesterday ${clock}`);
  const year = date.getFullYear() === today.getFullYear() ? undefined : "numeric";
  return `${date.toLocaleDateString(locale, { year, month: "short", day: "numeric" })} ${clock}`;
}
