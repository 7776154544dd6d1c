import type { JSX } from "preact";
import { t } from "../../ui/language";
import { href } from "../route";

interface Props {
  /** The phrase of card text to look for. */
  wording: string;
  /** With it, each one offers its clauses: lines of code for a skill's body, in the keywords of the open pack. */
  onUse?: (clauses: string) => void;
}

/** Recipes and shipped skills with similar wording. */
export function Recipes({ wording }: Props): JSX.Element {
  return <a href={href("library", { q: wording })}>{t("查找措辞相近的写法", "Find similar wording")}</a>;
}
