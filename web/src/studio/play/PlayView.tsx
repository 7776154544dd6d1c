import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../ui/language";
import { report } from "../report";
import { GameScreen } from "./GameScreen";
import { game, isChoosing, recall } from "./game";
import { SetupForm } from "./SetupForm";
import "./play.css";

export default function PlayView(): JSX.Element {
  const [hasLooked, setLooked] = useState(false);
  useEffect(() => {
    recall()
      .catch(report)
      .finally(() => setLooked(true));
  }, []);
  if (game.value && !isChoosing.value) return <GameScreen game={game.value} />;
  if (hasLooked || game.value) return <SetupForm />;
  return <p class="page faint">{t("正在摆桌……", "Setting the table…")}</p>;
}
