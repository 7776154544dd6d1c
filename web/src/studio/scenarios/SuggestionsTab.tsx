// The scenarios that the pack lacks, to read and then keep or drop.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Suggested, SuggestedScenario, TrialProps } from "../../../generated/replies";
import { t } from "../../ui/language";
import { notify } from "../../ui/notices";
import { Source } from "../code/Source";
import { layFrom } from "./draft";
import { edit, runner } from "./jobs";
import { Deed, Lines } from "./parts";
import { SearchBar } from "./SearchBar";
import { Stepping } from "./Stepping";
import { Search } from "./searching";

const PURPOSES: Record<Suggested["purpose"], [zh: string, en: string]> = {
  effect: ["基本效果", "Effect"],
  branch: ["另一种情形", "Another case"],
  limit: ["次数限制", "Limit"],
  mutant: ["防止写错", "Guards a slip"],
  last_card: ["最后一张牌", "Last card"],
  death: ["角色死亡", "Death"],
};

const search = new Search<SuggestedScenario>();

export function suggestFor(subjects: string[]): void {
  void search.start(subjects.map((subject) => [subject, (core) => core.call("suggest_scenarios", { subject }, 300)]));
}

async function keep(found: SuggestedScenario[]): Promise<void> {
  const scenarios = found.map(({ suggested }) => ({ source: suggested.scenario, skill: suggested.skill }));
  await edit(() => runner.call("keep_scenarios", scenarios, 120));
  search.drop(found);
  notify(t(`已留下 ${found.length} 个测试`, `Scenarios kept: ${found.length}`));
}

export function SuggestionsTab({ props: { subjects } }: { props: TrialProps }): JSX.Element {
  const [stepped, setStepped] = useState<Suggested>();
  const state = search.state.value;
  if (stepped) {
    const back = (
      <button type="button" onClick={() => setStepped(undefined)}>
        {t("返回", "Back")}
      </button>
    );
    return <Stepping scenario={{ source: stepped.scenario }} title={stepped.name} back={back} />;
  }
  return (
    <div class="page stack">
      <SearchBar
        title={t("推荐测试", "Suggested scenarios")}
        search={search}
        subjects={subjects}
        start={t("开始推荐", "Suggest")}
        onStart={(subject) => suggestFor(subject ? [subject] : subjects)}
      >
        {t(
          "工坊会替你试很多桌，挑出还没测到的情形。它们记下的是技能现在的表现，不一定是你想要的：请对照描述读一遍，哪个让你意外，哪里就可能写错了。",
          "Many tables are played for you, to find what your scenarios leave out. Each says what the skill does now, and not what it should do. So read it against the card: one that surprises you has found a mistake.",
        )}
      </SearchBar>
      {state?.progress === 1 && state.found.length === 0 && (
        <p class="callout good" role="status">
          {t("没有别的测试可以推荐了。", "There is nothing more to suggest.")}
        </p>
      )}
      {state && state.found.length > 1 && (
        <div class="row">
          <span class="grow faint">{t(`${state.found.length} 个待看`, `${state.found.length} to read`)}</span>
          <Deed deed={() => keep(state.found)}>{t("全部留下", "Keep all")}</Deed>
        </div>
      )}
      <ul class="cases">
        {state?.found.map((found) => {
          const { skill, name, purpose, scenario } = found.suggested;
          return (
            <li key={`${skill}/${name}`} class="case">
              <h3 class="case-head">
                <span class="chip">{t(...PURPOSES[purpose])}</span>
                <span class="grow">{name}</span>
              </h3>
              <div class="case-body stack">
                <div class="side-by-side">
                  <Lines lines={found.lines} />
                  <Source text={scenario.trimEnd()} />
                </div>
                <div class="row">
                  <Deed class="primary" deed={() => keep([found])}>
                    {t("留下", "Keep")}
                  </Deed>
                  <button type="button" onClick={() => search.drop([found])}>
                    {t("不要", "Drop")}
                  </button>
                  <button type="button" onClick={() => setStepped(found.suggested)}>
                    {t("逐步查看", "Step through")}
                  </button>
                  <Deed deed={() => layFrom({ source: scenario })}>{t("用这桌试招", "Try from its table")}</Deed>
                </div>
              </div>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
