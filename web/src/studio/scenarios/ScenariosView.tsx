import type { JSX } from "preact";
import { t } from "../../ui/language";
import { Waiting } from "../../ui/Waiting";
import { Unplayable } from "../Fault";
import { href, route } from "../route";
import { bench, runner, useJob } from "./jobs";
import { KeptTab } from "./KeptTab";
import { MutantsTab } from "./MutantsTab";
import { Stepping } from "./Stepping";
import { SuggestionsTab } from "./SuggestionsTab";
import "./scenarios.css";
import { TrialTab } from "./TrialTab";

const TABS = [
  ["", "摆桌试招", "Try it"],
  ["kept", "测试", "Scenarios"],
  ["suggest", "推荐", "Suggest"],
  ["mutate", "查漏", "Gaps"],
] as const;

export default function ScenariosView(): JSX.Element {
  const { params } = route.value;
  const [file, test] = [params.get("file"), params.get("test")];
  const props = useJob(() => bench.call("trial_props", {}), []);
  const results = useJob(() => runner.call("run_scenarios", {}, 120), []);
  if (file !== null && test !== null) {
    const back = (
      <a class="button" href={href("scenarios", { tab: "kept", open: test })}>
        {t("返回", "Back")}
      </a>
    );
    return <Stepping key={`${file}/${test}`} scenario={{ file, test }} title={test} back={back} />;
  }
  const tab = TABS.find(([name]) => name === params.get("tab"))?.[0] ?? "";
  const amiss = results.value?.filter(({ state }) => state === "failed" || state === "changed").length;
  return (
    <div class="scenarios">
      <nav class="sub-tabs" aria-label={t("试招", "Try")}>
        {TABS.map(([name, zh, en]) => (
          <a key={name} href={href("scenarios", name ? { tab: name } : {})} aria-current={name === tab || undefined}>
            {t(zh, en)}
            {name === "kept" && results.value && results.value.length > 0 && (
              <span class={`chip ${amiss ? "bad" : "good"}`}>
                {amiss ? `${results.value.length - amiss}/` : ""}
                {results.value.length}
              </span>
            )}
          </a>
        ))}
      </nav>
      <div class="scenarios-tab" key={tab}>
        {props.error ? (
          <div class="page">
            <Unplayable error={props.error} />
          </div>
        ) : !props.value ? (
          <Waiting>{t("正在摆桌……", "Setting the table…")}</Waiting>
        ) : tab === "kept" ? (
          <KeptTab results={results} />
        ) : tab === "suggest" ? (
          <SuggestionsTab props={props.value} />
        ) : tab === "mutate" ? (
          <MutantsTab props={props.value} results={results} />
        ) : (
          <TrialTab props={props.value} />
        )}
      </div>
    </div>
  );
}
