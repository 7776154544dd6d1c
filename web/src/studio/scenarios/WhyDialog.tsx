// Why a skill did or did not fire, with each reason at its place in the trace.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { JsonFinding } from "../../../generated/replies";
import type { AnyScenario } from "../../../generated/requests";
import { nameIn } from "../../table/reading";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { Prose } from "../../ui/Prose";
import { Waiting } from "../../ui/Waiting";
import { Trouble } from "../Fault";
import { href } from "../route";
import { files } from "../work";
import { runner, useJob } from "./jobs";
import { Lines } from "./parts";

interface Props {
  scenario: AnyScenario;
  /** The keys of those that can be asked about. */
  skills: string[];
  first?: string;
  onClose: () => void;
}

export function WhyDialog({ scenario, skills, first, onClose }: Props): JSX.Element {
  const [skill, setSkill] = useState(first ?? skills[0] ?? "");
  const why = useJob(() => runner.call("scenario_why", { scenario, skill }), [skill]);
  const answer = why.isBusy ? undefined : why.value;
  const after = (count: number): JSX.Element[] | undefined =>
    answer?.findings
      .filter(({ after_line }) => Math.min(after_line ?? Infinity, answer.lines.length) === count)
      .map((finding, index) => <Finding key={`${count}/${index}`} finding={finding} />);
  return (
    <Dialog
      title={t(`“${nameIn(skill)}”为什么发动，或没有发动`, `Why ${nameIn(skill)} did or did not fire`)}
      onClose={onClose}
    >
      {skills.length > 1 && (
        <div class="row">
          {skills.map((key) => (
            <button key={key} type="button" aria-pressed={key === skill} onClick={() => setSkill(key)}>
              {nameIn(key)}
            </button>
          ))}
        </div>
      )}
      <div class="why scrolls">
        {answer && <Lines lines={answer.lines} after={after} />}
        {why.isBusy ? (
          <Waiting>{t("正在查找原因……", "Finding out…")}</Waiting>
        ) : why.error ? (
          <Trouble error={why.error} />
        ) : null}
      </div>
    </Dialog>
  );
}

function Finding({ finding: { verdict, moment, message, source, causes } }: { finding: JsonFinding }): JSX.Element {
  const [tone, word] = ["fired", "applied"].includes(verdict)
    ? ["good", t("生效了", "Acted")]
    : ["offered", "declined"].includes(verdict)
      ? ["warn", t("问过了", "Offered")]
      : ["bad", t("没有发动", "Did not act")];
  return (
    <li class={`finding callout ${tone}`}>
      <p>
        <span class={`chip ${tone}`}>{word}</span> <span class="faint">{moment}</span>
      </p>
      <p>
        <Prose text={message} />
      </p>
      {[source, ...causes].map(({ file, line, text }) => (
        <p key={`${file}:${line}`} class="faint">
          {files.value.has(file) ? (
            <a href={href("code", { file, line: String(line) })}>
              <code>{text}</code>
            </a>
          ) : (
            <code>{text}</code>
          )}
        </p>
      ))}
    </li>
  );
}
