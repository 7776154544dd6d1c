import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { lang, t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { href, route } from "../route";
import { Awaited } from "./Awaited";
import { isTranslated, loadPage, mainPages, otherPages, type Page } from "./pages";
import { PASSAGE } from "./passages";
import { Snippet } from "./Snippet";
import "./manual.css";

export function ManualContents(): JSX.Element {
  return (
    <>
      <ul class="manual-books">
        {mainPages().map(({ name, title, about }) => (
          <li key={name}>
            <a class="panel" href={href("library", { page: name })}>
              <h2>{title}</h2>
              <p class="faint">{about}</p>
            </a>
          </li>
        ))}
      </ul>
      <h2 class="library-rule">{t("更多", "More")}</h2>
      <ul class="manual-others">
        {otherPages().map(({ name, title }) => (
          <li key={name}>
            <a class="button" href={href("library", { page: name })}>
              {title}
              {lang.value === "zh" && !isTranslated(name) && <span class="chip">英文</span>}
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}

export function ManualPage({ name }: { name: string }): JSX.Element {
  const language = route.value.params.get("in") ?? lang.value;
  const answer = useLoaded(async () => ({ language, page: await loadPage(name, language) }), [language, name]);
  // A link names the language of its anchor, until the reader asks for the other.
  const readIn = useRef(lang.value);
  useEffect(() => {
    if (readIn.current !== lang.value) location.replace(href("library", { page: name }));
    readIn.current = lang.value;
  }, [lang.value]);
  return (
    <>
      <a class="library-back" href={href("library", { shelf: "manual" })}>
        {t("手册目录", "All pages")}
      </a>
      <Awaited answer={answer}>
        {({ page, language }) => <Reader name={name} page={page} language={isTranslated(name) ? language : "en"} />}
      </Awaited>
    </>
  );
}

function Reader({ name, page, language }: { name: string; page: Page; language: string }): JSX.Element {
  const [article, { params }] = [useRef<HTMLElement>(null), route.value];
  const [isListing, setListing] = useState(false);
  const [current, setCurrent] = useState("");

  const goToPlace = (): void => {
    const [anchor, passage] = [route.peek().params.get("at"), route.peek().params.get("passage")];
    const place = passage
      ? article.current?.querySelectorAll(PASSAGE)[Number(passage)]
      : article.current?.querySelector(`[data-anchor="${CSS.escape(anchor ?? "")}"]`);
    article.current?.querySelector(".sought")?.classList.remove("sought");
    if (passage) place?.classList.add("sought");
    place?.scrollIntoView({ block: passage ? "center" : "start" });
    setListing(false);
  };
  useLayoutEffect(goToPlace, [page, params]);

  useEffect(() => {
    const [scroller, headings] = [article.current?.closest("main"), article.current?.querySelectorAll("h2")];
    const follow = (): void => {
      const passed = [...(headings ?? [])].findLast((heading) => heading.getBoundingClientRect().top < innerHeight / 3);
      setCurrent(passed?.dataset.anchor ?? "");
    };
    follow();
    scroller?.addEventListener("scroll", follow, { passive: true });
    return () => scroller?.removeEventListener("scroll", follow);
  }, [page]);

  const blocks = useMemo(
    () =>
      page.blocks.map((block, index) =>
        "html" in block ? (
          <div key={`${page.title}${index}`} dangerouslySetInnerHTML={{ __html: block.html }} />
        ) : (
          <Snippet key={`${page.title}${index}`} text={block.code} isSource={block.isSource} />
        ),
      ),
    [page],
  );
  // Only the section in hand lists its parts.
  let section = "";
  const listed = page.headings.filter(({ depth, anchor }) => {
    if (depth === 2) section = anchor;
    return depth === 2 || (depth === 3 && section === current);
  });
  // A link to where the route already is changes nothing, though the reader may have scrolled away.
  const onClick = ({ target }: MouseEvent): void => {
    if (target instanceof Element && target.closest("a")?.hash === location.hash) goToPlace();
  };
  return (
    // biome-ignore lint/a11y: it only hears the clicks of the links in it, which keys make too
    <div class="manual" onClick={onClick}>
      <nav aria-label={t("本页目录", "On this page")} class={isListing ? "listing" : undefined}>
        <button type="button" aria-expanded={isListing} onClick={() => setListing(!isListing)}>
          <span class="grow">{page.headings.find(({ anchor }) => anchor === current)?.text ?? page.title}</span>
          <span class="faint">{t("本页目录", "On this page")}</span>
        </button>
        <ul>
          {listed.map(({ depth, anchor, text }) => (
            <li key={anchor} class={depth > 2 ? "part" : undefined}>
              <a
                href={href("library", { page: name, in: language, at: anchor })}
                aria-current={anchor === current ? "location" : undefined}
              >
                {text}
              </a>
            </li>
          ))}
        </ul>
      </nav>
      <article class="panel" ref={article} lang={language === "zh" ? "zh-CN" : "en"}>
        {blocks}
      </article>
    </div>
  );
}
