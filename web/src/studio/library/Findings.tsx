import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { lang, t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { href } from "../route";
import { core } from "../work";
import { Awaited } from "./Awaited";
import { ExampleCard, Marked } from "./ExampleCard";
import { GeneralTiles } from "./GeneralTiles";
import { excerpt, type Passage, searchManual, wordsOf } from "./passages";

const [EXAMPLES, PASSAGES] = [10, 40];

/** Generals, skills and recipes. */
export function Findings({ query }: { query: string }): JSX.Element {
  const [longer, setLonger] = useState({ query, limit: EXAMPLES });
  const limit = longer.query === query ? longer.limit : EXAMPLES;
  const found = useLoaded(() => core.call("library_search", { query, limit }), [limit, query]);
  return (
    <Awaited answer={found}>
      {({ read_as, generals, examples, more }) => (
        <>
          {read_as && <p class="faint">{t(`按拼音读作“${read_as}”`, `Read as pinyin for ${read_as}`)}</p>}
          {generals.length > 0 && <GeneralTiles generals={generals} namesPacks />}
          {examples.map((example) => (
            <ExampleCard key={example.id} example={example} />
          ))}
          {generals.length + examples.length === 0 && (
            <p class="library-empty faint">
              {t(
                "没有相近的技能或配方。换成牌面上常见的说法，或者只留下关键的几个字试试。",
                "Nothing is worded like this. Try fewer words, as a card would have them.",
              )}
            </p>
          )}
          {more && (
            <button type="button" onClick={() => setLonger({ query, limit: limit + EXAMPLES })}>
              {t("再看一些", "Show more")}
            </button>
          )}
        </>
      )}
    </Awaited>
  );
}

export function ManualFindings({ query }: { query: string }): JSX.Element {
  const found = useLoaded(() => searchManual(query, lang.peek()), [query]);
  const link = ({ page, index }: Passage): string => href("library", { page, passage: `${index}` });
  return (
    <Awaited answer={found}>
      {(passages) => (
        <>
          {passages.length === 0 && (
            <p class="library-empty faint">
              {t("手册里没有这几个字。可以用空格把词分开再试。", "The manual does not have these words.")}
            </p>
          )}
          <ul class="library-passages">
            {passages.slice(0, PASSAGES).map((passage) => (
              <li key={link(passage)}>
                <a href={link(passage)}>
                  <small>{passage.trail.join(" › ")}</small>
                  <Marked parts={excerpt(passage.text, wordsOf(query))} />
                </a>
              </li>
            ))}
          </ul>
          {passages.length > PASSAGES && (
            <p class="faint">
              {t(`共 ${passages.length} 处，只列出前 ${PASSAGES} 处。`, `The first ${PASSAGES} of ${passages.length}.`)}
            </p>
          )}
        </>
      )}
    </Awaited>
  );
}
