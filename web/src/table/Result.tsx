import type { JSX } from "preact";
import { t } from "../ui/language";
import { tint } from "./reading";
import type { Ending, Glossary, View } from "./types";

interface Props {
  result: Ending;
  view: View;
  glossary: Glossary;
  watching?: boolean;
}

export function Result({ result, view, glossary, watching }: Props): JSX.Element {
  const { side, winners, turns, error } = result;
  const hasWon = winners.includes(view.seat);
  const outcome = side
    ? t(`${side}获胜`, `${side} won`)
    : winners.length
      ? t("胜负已分", "Game over")
      : t("平局", "A draw");
  const isPersonal = !watching && winners.length > 0;
  const personal = hasWon ? t("胜利", "Victory") : t("败北", "Defeat");
  return (
    <section class={isPersonal && !hasWon ? "result lost" : "result"} role="status">
      <h2>{error ? t("对局中止", "Stopped") : isPersonal ? personal : outcome}</h2>
      <p class="faint">
        {isPersonal && `${outcome} · `}
        {t(`共 ${turns} 个回合`, `${turns} turns`)}
      </p>
      <p class="winners">
        {winners.map((seat) => (
          <span key={seat} style={tint(glossary, result.roles[seat - 1])}>
            {view.players[seat - 1]?.name}
          </span>
        ))}
      </p>
    </section>
  );
}
