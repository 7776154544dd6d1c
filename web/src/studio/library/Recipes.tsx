import type { JSX } from "preact";
import type { Example } from "../../../generated/replies";
import { t } from "../../ui/language";
import { href } from "../route";
import { useLoaded } from "../useLoaded";
import { core } from "../work";
import { Awaited } from "./Awaited";
import { Marked, Note } from "./ExampleCard";
import { Snippet } from "./Snippet";

const SHOWN = 4;

interface Props {
  /** The phrase of card text to look for. */
  wording: string;
  /** With it, each one offers its clauses: lines of code for a skill's body, in the keywords of the open pack. */
  onUse?: (clauses: string) => void;
}

/** Recipes and shipped skills with similar wording. */
export function Recipes({ wording, onUse }: Props): JSX.Element {
  const found = useLoaded(() => core.call("library_search", { query: wording, limit: SHOWN }), [wording]);
  return (
    <div class="recipes">
      <Awaited answer={found}>
        {({ examples }) => (
          <>
            {examples.length === 0 && <p class="faint">{t("没有措辞相近的写法。", "Nothing is worded like this.")}</p>}
            {examples.map((example, index) => (
              <Similar key={example.id} example={example} isOpen={index === 0} onUse={onUse} />
            ))}
          </>
        )}
      </Awaited>
      <a href={href("library", { q: wording })}>{t("到资料里接着找", "Search the library")}</a>
    </div>
  );
}

function Similar({
  example,
  isOpen,
  onUse,
}: { example: Example; isOpen: boolean } & Pick<Props, "onUse">): JSX.Element {
  const { clauses } = example;
  return (
    <details open={isOpen}>
      <summary>
        <strong>
          <Marked parts={example.heading} />
        </strong>{" "}
        <span class="chip">{example.is_recipe ? t("配方", "Recipe") : example.place}</span>
        <span class="card-text">
          <Marked parts={example.text} />
        </span>
      </summary>
      <div class="stack">
        <Snippet text={example.code} />
        {example.note && <Note text={example.note} />}
        {onUse && clauses && (
          <button type="button" onClick={() => onUse(clauses)}>
            {t("照这个写", "Start from this")}
          </button>
        )}
      </div>
    </details>
  );
}
