import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../ui/language";
import { href, route } from "../route";
import { Cookbook, OneRecipe } from "./Cookbook";
import { Findings, ManualFindings } from "./Findings";
import { Generals, OneGeneral } from "./Generals";
import { ManualContents, ManualPage } from "./Manual";
import { SearchBox } from "./SearchBox";
import "./library.css";

export default function LibraryView(): JSX.Element {
  const { params } = route.value;
  const [query, page, general, recipe] = ["q", "page", "general", "recipe"].map((name) => params.get(name) ?? "");
  const shelf = page ? "manual" : recipe ? "recipes" : (params.get("shelf") ?? "generals");
  const isManual = shelf === "manual";

  const view = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => view.current?.closest("main")?.scrollTo(0, 0), [page, general, recipe, shelf]);

  const on = (shelf: string, q = query): string => href("library", { shelf, ...(q ? { q } : {}) });
  // Back leaves a search in one step, however many letters it took.
  const search = (q: string): void => (query ? location.replace(on(shelf, q)) : location.assign(on(shelf, q)));
  const shelves = query
    ? [[isManual ? "generals" : shelf, t("技能与配方", "Skills and recipes")]]
    : [
        ["generals", t("武将", "Generals")],
        ["recipes", t("配方", "Recipes")],
      ];

  const content = (): JSX.Element => {
    if (query) return isManual ? <ManualFindings query={query} /> : <Findings query={query} />;
    if (page) return <ManualPage key={page} name={page} />;
    if (general) return <OneGeneral key={general} id={general} />;
    if (recipe) return <OneRecipe key={recipe} id={recipe} />;
    return isManual ? <ManualContents /> : shelf === "recipes" ? <Cookbook /> : <Generals />;
  };
  return (
    <div class="page stack library" ref={view}>
      <div class="library-head">
        <SearchBox
          query={query ?? ""}
          placeholder={
            isManual
              ? t("在手册里找，如：代价", "Words of the manual, such as cost")
              : t("搜描述、名字或拼音，如：弃牌", "Card text, a name or pinyin: 受到伤害后摸牌")
          }
          onSearch={search}
        />
        <nav class="sub-tabs" aria-label={t("资料的类别", "Shelves")}>
          {[...shelves, ["manual", t("手册", "Manual")]].map(([name = "", label]) => (
            <a key={name} href={on(name)} aria-current={name === shelf ? "true" : undefined}>
              {label}
            </a>
          ))}
        </nav>
      </div>
      {content()}
    </div>
  );
}
