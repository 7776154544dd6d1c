// Keeping a trial as a scenario: its name, and what it is to check.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TrialCheck, TrialChecks } from "../../../generated/replies";
import type { TrialSoFar } from "../../../generated/requests";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { useDoing } from "../../ui/loading";
import { notify } from "../../ui/notices";
import { Waiting } from "../../ui/Waiting";
import { Source } from "../code/Source";
import { Trouble } from "../Fault";
import { go } from "../route";
import { bench, edit, runner, useJob } from "./jobs";

interface Props {
  trial: TrialSoFar;
  onClose: () => void;
}

export function KeepDialog({ trial, onClose }: Props): JSX.Element {
  const offered = useJob(() => bench.call("trial_checks", trial), []);
  return (
    <Dialog title={t("存为测试", "Keep as a scenario")} onClose={onClose}>
      {offered.error ? (
        <Trouble error={offered.error} />
      ) : offered.value ? (
        <KeepForm trial={trial} offered={offered.value} onClose={onClose} />
      ) : (
        <Waiting>{t("正在清点牌桌……", "Looking over the table…")}</Waiting>
      )}
    </Dialog>
  );
}

function KeepForm({ trial, offered, onClose }: Props & { offered: TrialChecks }): JSX.Element {
  const [name, setName] = useState(offered.name);
  const [ticked, setTicked] = useState(offered.checks.filter((check) => check.ticked).map((check) => check.line));
  const keeping = useDoing();
  const checks = offered.checks.map((check) => check.line).filter((line) => ticked.includes(line));
  const write = (): Promise<string> => bench.call("trial_source", { ...trial, name, skill: offered.skill, checks });
  const keep = async (): Promise<void> => {
    await edit(async () => runner.call("keep_scenarios", [{ source: await write(), skill: offered.skill }], 120));
    notify(t("已存为测试，结算过程也存成了快照。", "Kept, with its snapshot."));
    go("scenarios", { tab: "kept", open: name.trim() });
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    void keeping.run(keep);
  };
  const list = (some: TrialCheck[]): JSX.Element => (
    <ul class="checks">
      {some.map((check) => (
        <Check
          key={check.line}
          check={check}
          ticked={ticked.includes(check.line)}
          onTick={(on) => setTicked((now) => (on ? [...now, check.line] : now.filter((line) => line !== check.line)))}
        />
      ))}
    </ul>
  );
  const [likely, others] = [true, false].map((wanted) => offered.checks.filter((check) => check.ticked === wanted));
  const [isSourceShown, setSourceShown] = useState(false);
  return (
    <form class="stack keep-form" onSubmit={submit}>
      <label class="field">
        <span>{t("名字", "Name")}</span>
        <input
          required
          pattern=".*\S.*"
          maxLength={200}
          defaultValue={offered.name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <div class="stack scrolls">
        <p class="faint">
          {likely?.length
            ? t("勾上以后每次都要核对的结果：", "Tick what has to come out the same each time:")
            : t(
                "牌桌没有什么变化。可以从下面挑几项核对，结算过程也会存为快照。",
                "Little has changed at the table. Pick some checks below. The trace is kept as a snapshot too.",
              )}
        </p>
        {list(likely ?? [])}
        <details open={!likely?.length}>
          <summary>{t(`其他可以核对的（${others?.length}）`, `Other things to check (${others?.length})`)}</summary>
          {list(others ?? [])}
        </details>
        <details onToggle={(event) => setSourceShown(event.currentTarget.open)}>
          <summary>{t("写成代码是这样的", "As code")}</summary>
          {isSourceShown && <Written write={write} inputs={[name, ticked]} />}
        </details>
      </div>
      {keeping.error !== undefined && <Trouble error={keeping.error} />}
      <footer class="row">
        <span class="grow faint">{t(`核对 ${checks.length} 项`, `Checks: ${checks.length}`)}</span>
        <button type="button" onClick={onClose}>
          {t("取消", "Cancel")}
        </button>
        <button type="submit" class="primary" disabled={keeping.isBusy}>
          {t("保存", "Keep")}
        </button>
      </footer>
    </form>
  );
}

function Check(props: { check: TrialCheck; ticked: boolean; onTick: (on: boolean) => void }): JSX.Element {
  const { about, value, before, without } = props.check;
  return (
    <li>
      <label>
        <input type="checkbox" checked={props.ticked} onChange={(event) => props.onTick(event.currentTarget.checked)} />
        <span class="grow">{about}</span>
        {value !== null && (
          <span class="change">
            {before !== null && <span class="faint">{before} → </span>}
            <strong>{value}</strong>
            {before === null && without !== null && (
              <span class="faint">{t(`（没有技能时：${without}）`, ` (without the skill: ${without})`)}</span>
            )}
          </span>
        )}
      </label>
    </li>
  );
}

function Written({ write, inputs }: { write: () => Promise<string>; inputs: unknown[] }): JSX.Element | null {
  const { value } = useJob(write, inputs);
  return value ? <Source text={value.trimEnd()} /> : null;
}
