import type { JSX } from "preact";
import type { Example } from "../../../generated/replies";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { href } from "../route";
import { core } from "../work";
import { Awaited } from "./Awaited";
import { Marked, Note } from "./ExampleCard";
import { closestWords } from "./likeness";
import { Snippet } from "./Snippet";

const SHOWN = 4;

interface Props {
  /** The phrase of card text to look for. */
  wording: string;
  /** With it, each one offers its clauses: lines of code for a skill's body, in the keywords of the open pack. */
  onUse?: (clauses: string) => void;
  /** With it, each one offers its own words for the phrase. */
  onReword?: (words: string) => void;
  isBusy?: boolean;
}

/** Recipes and shipped skills with similar wording. */
export function Recipes(props: Props): JSX.Element {
  const { wording } = props;
  const found = useLoaded(() => core.call("library_search", { query: wording, limit: SHOWN }), [wording]);
  return (
    <div class="recipes">
      <Awaited answer={found}>
        {({ examples }) => (
          <>
            {examples.length === 0 && <p class="faint">{t("没有措辞相近的写法。", "Nothing is worded like this.")}</p>}
            {examples.map((example, index) => (
              <Similar key={example.id} example={example} isOpen={index === 0} {...props} />
            ))}
          </>
        )}
      </Awaited>
      <a href={href("library", { q: wording })}>{t("到资料里接着找", "Search the library")}</a>
    </div>
  );
}

function Similar(props: Props & { example: Example; isOpen: boolean }): JSX.Element {
  const { example, isOpen, wording, onUse, onReword, isBusy } = props;
  const [{ clauses }, words] = [example, closestWords(example.text, wording)];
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
        <div class="row">
          {onReword && words && words !== wording && (
            <button type="button" class="primary" disabled={isBusy} onClick={() => onReword(words)}>
              {t(`改成“${words}”`, `Say “${words}”`)}
            </button>
          )}
          {onUse && clauses && (
            <button type="button" disabled={isBusy} onClick={() => onUse(clauses)}>
              {t("填入它的代码", "Put its code in")}
            </button>
          )}
        </div>
        <Snippet text={example.code} />
        {example.note && <Note text={example.note} />}
      </div>
    </details>
  );
}
