import type { ComponentChildren, JSX } from "preact";
import type { AnyScenario } from "../../../generated/requests";
import { Stepper } from "../../trace/Stepper";
import { t } from "../../ui/language";
import { Waiting } from "../../ui/Waiting";
import { portraitOf } from "../cards/portraits";
import { Trouble } from "../Fault";
import { href } from "../route";
import { files } from "../work";
import { runner, useJob } from "./jobs";

interface Props {
  scenario: AnyScenario;
  title: string;
  /** The way out. */
  back: ComponentChildren;
}

export function Stepping({ scenario, title, back }: Props): JSX.Element {
  const steps = useJob(() => runner.call("scenario_steps", scenario), [JSON.stringify(scenario)]);
  if (steps.error) {
    return (
      <div class="page">
        <Trouble error={steps.error}>{back}</Trouble>
      </div>
    );
  }
  if (!steps.value) return <Waiting>{t("正在结算……", "Resolving…")}</Waiting>;
  const linkTo = (file: string, line: number): string | undefined =>
    files.value.has(file) ? href("code", { file, line: String(line) }) : undefined;
  return (
    <Stepper steps={steps.value} linkTo={linkTo} portraitOf={portraitOf}>
      {back}
      <h1>{title}</h1>
    </Stepper>
  );
}
