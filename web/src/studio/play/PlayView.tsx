import type { JSX } from "preact";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { report } from "../report";
import { GameScreen } from "./GameScreen";
import { game, isChoosing, recall } from "./game";
import { SetupForm } from "./SetupForm";
import "./play.css";

export default function PlayView(): JSX.Element {
  const hasLooked = useLoaded(
    () =>
      recall()
        .catch(report)
        .then(() => true),
    [],
  ).value;
  if (game.value && !isChoosing.value) return <GameScreen game={game.value} />;
  if (hasLooked || game.value) return <SetupForm />;
  return <p class="page faint">{t("正在摆桌……", "Setting the table…")}</p>;
}
