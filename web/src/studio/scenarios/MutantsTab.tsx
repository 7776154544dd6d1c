// The mistakes that the pack's scenarios would not notice.

import type { JSX } from "preact";
import type { Mutation, ScenarioResult, TrialProps } from "../../../generated/replies";
import type { ToMutate } from "../../../generated/requests";
import { t } from "../../ui/language";
import type { Loaded } from "../../ui/loading";
import { Prose } from "../../ui/Prose";
import { go, href } from "../route";
import { files } from "../work";
import { SearchBar } from "./SearchBar";
import { suggestFor } from "./SuggestionsTab";
import { type Part, Search } from "./searching";

const search = new Search<Mutation>();

const mustPass = (): string =>
  t("所有测试都通过之后才能查漏。", "Every scenario has to pass before its gaps can be found.");

function part(name: string, wanted: ToMutate): Part<Mutation> {
  return [
    name,
    async (core, tell) => {
      const found = await core.call("mutate_scenarios", wanted, 120, ({ done, total }) => tell(done / total));
      if (!found) throw new Error(mustPass());
      return [found];
    },
  ];
}

export function MutantsTab({ props, results }: { props: TrialProps; results: Loaded<ScenarioResult[]> }): JSX.Element {
  const { subjects } = props;
  const isFailing = results.value?.some(({ state }) => state === "failed" || state === "changed");
  const start = (subject?: string): void => {
    const parts = (subject ? [subject] : subjects).map((only) => part(only, { only }));
    void search.start(subject ? parts : [...parts, part(t("共用的代码", "Shared code"), { all_but: subjects })]);
  };
  const state = search.state.value;
  const sum = (count: (found: Mutation) => number): number => state?.found.reduce((n, it) => n + count(it), 0) ?? 0;
  const [tried, noticed] = [sum((it) => it.mutants), sum((it) => it.killed)];
  const survivors = state?.found.flatMap((it) => it.survivors) ?? [];
  return (
    <div class="page stack">
      <SearchBar
        title={t("测试会漏掉哪些错", "What the scenarios would miss")}
        search={search}
        subjects={subjects}
        start={t("开始查漏", "Find the gaps")}
        disabled={isFailing}
        onStart={start}
      >
        {t(
          "工坊每次故意把技能改错一处，比如把“你”换成“一名角色”，再看测试能不能发现。没被发现的列在下面。你的作品不会被改动。",
          "One thing in a skill is changed at a time, such as 你 to 一名角色, to see whether a scenario notices. Those that none does are listed. Your work is not touched.",
        )}
      </SearchBar>
      {isFailing && (
        <p class="callout warn row">
          <span class="grow">{mustPass()}</span>
          <a class="button" href={href("scenarios", { tab: "kept" })}>
            {t("去看测试", "See them")}
          </a>
        </p>
      )}
      {state && (tried > 0 || state.progress === 1) && (
        <div class={`callout row ${survivors.length ? "warn" : "good"}`}>
          <p class="grow" role="status">
            {t(
              `试了 ${tried} 处改动，测试发现了 ${noticed} 处，漏掉 ${tried - noticed} 处。`,
              `The scenarios noticed ${noticed} of ${tried} changes, and missed ${tried - noticed}.`,
            )}{" "}
            {state.files !== files.value && (
              <span class="faint">{t("之后作品又有改动。", "The pack has changed since.")}</span>
            )}
          </p>
          {tried > 0 && <meter min={0} max={tried} value={noticed} aria-label={t("发现的比例", "Share noticed")} />}
        </div>
      )}
      <ul class="cases">
        {[...new Set(survivors.map(({ skill }) => skill))].map((skill) => (
          <li key={skill} class="case">
            <div class="case-head">
              <h3 class="grow">{skill}</h3>
              {subjects.includes(skill) && (
                <button
                  type="button"
                  onClick={() => {
                    suggestFor([skill]);
                    go("scenarios", { tab: "suggest" });
                  }}
                >
                  {t("推荐测试来补上", "Suggest scenarios for these")}
                </button>
              )}
            </div>
            <ul class="case-body survivors">
              {survivors
                .filter((survivor) => survivor.skill === skill)
                .map(({ file, line, change, edit }) => (
                  <li key={`${line} ${edit} ${change}`}>
                    <p>
                      <Prose text={change} />
                      {edit !== change && (
                        <small class="faint">
                          <Prose text={edit} />
                        </small>
                      )}
                    </p>
                    <a href={href("code", { file, line: String(line) })}>{t(`第 ${line} 行`, `line ${line}`)}</a>
                  </li>
                ))}
            </ul>
          </li>
        ))}
      </ul>
    </div>
  );
}
