import type { JSX } from "preact";
import { t } from "../../ui/language";
import { href } from "../route";

/** A skill's text beside its code, which can be edited. `skill` is its name in the source. */
export function SkillCode({ skill }: { skill: string }): JSX.Element {
  return <a href={href("code", { skill })}>{t("查看代码", "See the code")}</a>;
}
