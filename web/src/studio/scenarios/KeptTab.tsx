// The pack's scenarios. They are run again whenever it changes.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ScenarioResult } from "../../../generated/replies";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import type { Loaded } from "../../ui/loading";
import { confirm, notify } from "../../ui/notices";
import { Waiting } from "../../ui/Waiting";
import { Source } from "../code/Source";
import { Fault, Trouble } from "../Fault";
import { keepVersion } from "../keeping/versions";
import { href, route } from "../route";
import { layFrom } from "./draft";
import { edit, runner } from "./jobs";
import { Deed, Lines } from "./parts";
import { WhyDialog } from "./WhyDialog";

/** In the order in which they are listed. */
const STATES = {
  failed: ["bad", "失败", "Failed"],
  changed: ["warn", "过程变了", "Changed"],
  unsaved: ["", "未存快照", "No snapshot"],
  passed: ["good", "通过", "Passed"],
} as const;

export function KeptTab({ results }: { results: Loaded<ScenarioResult[]> }): JSX.Element {
  const [filter, setFilter] = useState("");
  const all = results.value;
  if (results.error) {
    return (
      <div class="page">
        <Trouble error={results.error} />
      </div>
    );
  }
  if (!all) return <Waiting>{t("正在运行测试……", "Running the scenarios…")}</Waiting>;
  if (all.length === 0) return <NoneYet />;
  const groups = Object.entries(STATES).map(
    ([state, words]) => [words, all.filter((it) => it.state === state)] as const,
  );
  const waiting = all.filter(({ state }) => state === "changed" || state === "unsaved");
  return (
    <div class="page stack" aria-busy={results.isBusy}>
      <div class="row">
        <p class="row grow" role="status">
          {groups.map(
            ([[tone, zh, en], some]) =>
              some.length > 0 && (
                <span key={en} class={`chip ${tone}`}>
                  {t(zh, en)} {some.length}
                </span>
              ),
          )}
          <span class="faint">
            {results.isBusy
              ? t("正在重新运行……", "Running again…")
              : t("每次改动后自动重跑", "Run again after each change")}
          </span>
        </p>
        {all.length > 8 && (
          <input
            type="search"
            aria-label={t("按名字筛选", "Filter by name")}
            placeholder={t("按名字筛选", "Filter by name")}
            onInput={(event) => setFilter(event.currentTarget.value.trim())}
          />
        )}
        {waiting.length > 1 && (
          <Deed class="primary" deed={() => accept(waiting)}>
            {t(`全部接受（${waiting.length}）`, `Accept all (${waiting.length})`)}
          </Deed>
        )}
      </div>
      <ul class="cases">
        {groups
          .flatMap(([, some]) => some)
          .filter(({ test }) => test.includes(filter))
          .map((result) => (
            <Kept key={`${result.file}/${result.test}`} result={result} />
          ))}
      </ul>
    </div>
  );
}

function NoneYet(): JSX.Element {
  return (
    <div class="page">
      <div class="panel stack empty">
        <h2>{t("还没有测试", "No scenarios yet")}</h2>
        <p>
          {t(
            "测试就是记下来的一次试招。以后每次改动技能，它都会替你重打一遍，结果变了就告诉你。",
            "A scenario is a trial that is written down. It is played again whenever you change a skill, and tells you if it goes otherwise.",
          )}
        </p>
        <div class="row">
          <a class="button primary" href={href("scenarios")}>
            {t("摆一桌试试", "Set a table")}
          </a>
          <a class="button" href={href("scenarios", { tab: "suggest" })}>
            {t("让工坊推荐", "Have some suggested")}
          </a>
        </div>
      </div>
    </div>
  );
}

async function accept(results: ScenarioResult[]): Promise<void> {
  void keepVersion(t("接受新的结算过程之前", "Before accepting snapshots"));
  const scenarios = results.map(({ file, test }) => ({ file, test }));
  await edit(() => runner.call("accept_snapshots", scenarios, 120));
  notify(t(`已保存 ${results.length} 份快照`, `Snapshots saved: ${results.length}`));
}

async function remove({ file, test }: ScenarioResult): Promise<void> {
  const text = t(
    `“${test}”和它的快照会被删掉。之后还能从历史版本里找回。`,
    `“${test}” and its snapshot will go. An earlier version of the pack will still have them.`,
  );
  if (!(await confirm(t("删除这个测试？", "Delete this scenario?"), text, t("删除", "Delete")))) return;
  void keepVersion(t(`删除测试“${test}”之前`, `Before deleting “${test}”`));
  await edit(() => runner.call("delete_scenario", { file, test }));
}

function Kept({ result }: { result: ScenarioResult }): JSX.Element {
  const { file, test, state, failure, lines, skills } = result;
  const [toggled, setToggled] = useState<boolean>();
  const [asking, setAsking] = useState(false);
  const [item, isSought] = [useRef<HTMLLIElement>(null), route.value.params.get("open") === test];
  useEffect(() => void (isSought && item.current?.scrollIntoView({ block: "nearest" })), [isSought]);
  const open = toggled ?? (state === "failed" || state === "changed" || isSought);
  const [tone, zh, en] = STATES[state];
  return (
    <li class={`case ${tone}`} ref={item}>
      <button type="button" class="case-head" aria-expanded={open} onClick={() => setToggled(!open)}>
        <span class={`chip ${tone}`}>{t(zh, en)}</span>
        <span class="grow">{test}</span>
      </button>
      {open && (
        <div class="case-body stack">
          {failure && <Fault diagnostic={{ message: failure.message, help: failure.help }} />}
          {(state === "changed" || state === "unsaved") && (
            <div class="callout warn row">
              <p class="grow">
                {state === "changed"
                  ? t(
                      "结算过程和上次存下的不一样了：带 − 的是原来的，带 + 的是现在的。",
                      "It no longer resolves as it did. Lines with − are gone, and lines with + are new.",
                    )
                  : t(
                      "读一遍结算过程。没错的话存为快照，以后它一变就能发现。",
                      "Read the trace. If it is right, keep it as a snapshot, and any change will be noticed.",
                    )}
              </p>
              <Deed class="primary" deed={() => accept([result])}>
                {state === "changed" ? t("接受新的过程", "Accept the new trace") : t("存为快照", "Keep the snapshot")}
              </Deed>
            </div>
          )}
          <div class="side-by-side">
            <Lines lines={lines} />
            <Source text={result.source} />
          </div>
          <div class="row">
            <a class="button" href={href("scenarios", { file, test })}>
              {t("逐步查看", "Step through")}
            </a>
            {skills.length > 0 && (
              <button type="button" onClick={() => setAsking(true)}>
                {t("为什么没发动？", "Why did it not fire?")}
              </button>
            )}
            {result.has_table && (
              <Deed deed={() => layFrom({ file, test })}>{t("用这桌试招", "Try from its table")}</Deed>
            )}
            <a
              class="button"
              href={href("code", { file, line: String(failure?.file === file ? failure.line : result.line) })}
            >
              {t("在代码页打开", "Open in the code")}
            </a>
            <span class="grow" />
            <Deed class="quiet" deed={() => remove(result)}>
              <Icon name="trash" />
              {t("删除", "Delete")}
            </Deed>
          </div>
        </div>
      )}
      {asking && <WhyDialog scenario={{ file, test }} skills={skills} onClose={() => setAsking(false)} />}
    </li>
  );
}
