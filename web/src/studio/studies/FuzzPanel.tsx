import type { JSX } from "preact";
import type { Finding } from "../../../generated/replies";
import { t } from "../../ui/language";
import { Source } from "../code/Source";
import { Fault } from "../Fault";
import { go } from "../route";
import { change, files } from "../work";
import { RunBar } from "./RunBar";
import { Runner } from "./runs";

const runner = new Runner("fuzz");
const GAMES = 1000;
/** Each hunt plays other games than the last. */
let hunts = 0;

export function FuzzPanel(): JSX.Element {
  const run = runner.run.value;
  const found = run?.reply;
  return (
    <>
      <section class="panel stack">
        <h2>{t("会不会出毛病？", "Does it break?")}</h2>
        <p class="faint">
          {t(
            "让你的武将和每一名现成的武将同场乱打，找出停不下来的连锁、无限摸牌、运行错误和从不发动的技能。",
            "Your generals meet every shipped one in random games, in a hunt for endless chains, unbounded gains, errors and skills that never fire.",
          )}
        </p>
        <RunBar
          run={run}
          label={t("开始找毛病", "Hunt")}
          disabled={false}
          onStart={() => runner.start({ games: GAMES, seed: hunts++ })}
          onStop={() => runner.stop()}
        />
        {found?.findings.length === 0 && (
          <p class="callout good">
            {t(`打了 ${found.games} 局，没有发现问题。`, `Nothing was found in ${found.games} games.`)}
          </p>
        )}
        {found && found.abandoned.length > 0 && (
          <p class="callout warn">
            {t(
              `${found.abandoned.join("、")}的对局屡屡停不下来，所以没有全部打完。改好之后请再找一遍。`,
              `Not every game with ${found.abandoned.join(", ")} was played, since so many ran away. Mend that, and hunt again.`,
            )}
          </p>
        )}
      </section>
      {found?.findings.map((finding) => (
        <FindingPanel key={finding.file} finding={finding} />
      ))}
    </>
  );
}

function FindingPanel({ finding }: { finding: Finding }): JSX.Element {
  const { kind, skills, generals, file, test, scenario } = finding;
  const titles: Record<Finding["kind"], string> = {
    endless_chain: t("停不下来的连锁", "An endless chain"),
    unbounded_gain: t("可以无限获利", "A gain without end"),
    runtime_error: t("运行时出错", "An error in play"),
    broken_invariant: t("引擎出错", "A fault in the engine"),
    never_fires: t("从不发动", "Never fires"),
  };
  const stepThrough = (): void => {
    if (!files.peek().has(file)) change({ [file]: scenario });
    go("scenarios", { file, test });
  };
  return (
    <section class="panel stack finding">
      <h2>{titles[kind]}</h2>
      <div class="row">
        {[...new Set([...generals, ...skills])].map((name) => (
          <span key={name} class="chip">
            {name}
          </span>
        ))}
      </div>
      <Fault diagnostic={finding.diagnostic} />
      <details>
        <summary>{t("能重现它的最小测试", "The smallest scenario that shows it")}</summary>
        <Source text={scenario} />
      </details>
      <div class="row">
        <button type="button" onClick={stepThrough}>
          {t("存为测试，逐步查看", "Keep it, and step through")}
        </button>
        <span class="faint">
          {finding.reproduces
            ? t("毛病改好之前，这个测试不会通过。", "It fails for as long as the fault is there.")
            : t("这个测试没能重现问题。这是工坊的缺陷，请反馈。", "It does not show the fault. Please report that.")}
        </span>
      </div>
    </section>
  );
}
