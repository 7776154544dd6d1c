import type { JSX } from "preact";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { href } from "../route";

const STEPS = [
  ["scenarios", "试招", "Try it", "摆个场面看结算", "Set a table, and watch it resolve"],
  ["play", "对战", "Play it", "和电脑打一整局", "A whole game against bots"],
  ["studies", "平衡", "Balance", "打几百局看强弱", "Hundreds of games, and its win rate"],
  ["share", "导出", "Share", "卡图、打印和链接", "Cards, print sheets and a link"],
] as const;

export function NextSteps(): JSX.Element {
  return (
    <section class="panel stack">
      <h2>{t("下一步", "Next")}</h2>
      <div class="next-steps">
        {STEPS.map(([view, zh, en, aboutZh, aboutEn]) => (
          <a key={view} class="button" href={href(view)}>
            <Icon name={view} />
            <b>{t(zh, en)}</b>
            <span class="faint">{t(aboutZh, aboutEn)}</span>
          </a>
        ))}
      </div>
    </section>
  );
}
