import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { Icon } from "./Icon";
import { lang, t } from "./language";
import { preference } from "./preferences";

const theme = preference<"system" | "light" | "dark">("theme", "system");

effect(() => {
  document.documentElement.style.colorScheme = theme.value === "system" ? "" : theme.value;
});

function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (theme.value === "system" ? system : theme.value) === "dark" ? "light" : "dark";
  theme.value = other === system ? "system" : other;
}

function switchLanguage(): void {
  lang.value = lang.value === "zh" ? "en" : "zh";
}

/** The switches of language and of light and dark. */
export function Settings(): JSX.Element {
  return (
    <>
      <button type="button" class="quiet" onClick={switchLanguage} aria-label={t("English", "中文")}>
        {t("EN", "中")}
      </button>
      <button type="button" class="quiet" onClick={switchTheme} aria-label={t("切换明暗", "Light or dark")}>
        <Icon name="theme" />
      </button>
    </>
  );
}
