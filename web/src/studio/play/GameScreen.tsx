import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Table } from "../../table/Table";
import { Tool } from "../../table/Tool";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { portraitOf } from "../cards/portraits";
import { Fault } from "../Fault";
import { report } from "../report";
import { newSeed } from "./choices";
import { GameMenu } from "./GameMenu";
import {
  answer,
  askForHint,
  failure,
  type Game,
  isChoosing,
  isOutdated,
  pace,
  reopen,
  saveReplay,
  start,
  undo,
} from "./game";
import { speed, usePacing } from "./pacing";
import { ReplayControls } from "./ReplayControls";

export function GameScreen({ game }: { game: Game }): JSX.Element {
  const { moment } = game;
  const [isInMenu, setInMenu] = useState(false);
  usePacing(moment, isInMenu);
  return (
    <div class="play-screen" data-answered={moment.position.answers.length}>
      {isOutdated.value && !moment.result && (
        <p class="outdated callout warn">
          <span class="grow">
            {t("作品改过了，这一局仍用开局时的版本。", "This game goes on with the pack as it was.")}
          </span>
          <button type="button" onClick={() => again(game, game.origin.started?.request.seed)}>
            {t("用新版重开", "Restart")}
          </button>
        </p>
      )}
      <Table
        view={moment.view}
        glossary={game.glossary}
        log={game.log}
        portraitOf={portraitOf}
        watching={moment.position.part !== "playing"}
        result={moment.result}
        question={failure.value ? null : moment.question}
        openers={moment.openers}
        hint={game.hint}
        onAnswer={(position) => answer(moment, position)}
        onCancel={moment.mid_act ? () => undo(moment) : undefined}
        toolbar={<Toolbar game={game} onMenu={() => setInMenu(true)} />}
        status={<Status game={game} />}
      />
      {isInMenu && <GameMenu game={game} onClose={() => setInMenu(false)} />}
    </div>
  );
}

/** The same seed deals the same cards, if the pack has not changed much. */
function again({ origin }: Game, seed = newSeed()): void {
  if (!origin.started) return;
  start({ ...origin.started.request, seed }, origin.name).catch(report);
}

function choose(): void {
  isChoosing.value = true;
}

function Toolbar({ game, onMenu }: { game: Game; onMenu: () => void }): JSX.Element {
  const { moment } = game;
  const speeds = {
    slow: t("慢速", "Slow"),
    normal: t("常速", "Normal"),
    fast: t("快速", "Fast"),
    instant: t("不等待", "Instant"),
  };
  return (
    <>
      <Tool icon="plus" label={t("新局", "New")} onClick={choose} />
      <span class="game-name grow">{game.origin.name}</span>
      {moment.position.part === "playing" && (
        <>
          <Tool icon="undo" label={t("悔棋", "Undo")} disabled={!moment.can_undo} onClick={() => undo(moment)} />
          <Tool icon="hint" label={t("提示", "Hint")} disabled={!moment.question} onClick={askForHint} />
        </>
      )}
      <select
        aria-label={t("速度", "Speed")}
        value={speed.value}
        onChange={(event) => {
          speed.value = event.currentTarget.value as typeof speed.value;
        }}
      >
        {Object.entries(speeds).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <Tool icon="menu" label={t("更多", "More")} onClick={onMenu} />
    </>
  );
}

/** What there is to say and do while the author is asked nothing. */
function Status({ game }: { game: Game }): JSX.Element {
  const { position, result, view } = game.moment;
  if (failure.value) {
    return (
      <p class="callout bad row" role="alert">
        <span class="grow">{failure.value}</span>
        <button type="button" onClick={reopen}>
          {t("接着打", "Go on")}
        </button>
      </p>
    );
  }
  const fault = result?.error && <Fault diagnostic={result.error} />;
  if (position.part === "reviewing") {
    return (
      <>
        {fault}
        <ReplayControls moment={game.moment} />
      </>
    );
  }
  if (result) {
    return (
      <>
        {fault}
        <div class="prompt-buttons">
          <button type="button" class="primary" onClick={game.origin.started ? () => again(game) : choose}>
            {t("再来一局", "Play again")}
          </button>
          <button type="button" onClick={saveReplay}>
            {t("保存录像", "Save the replay")}
          </button>
        </div>
      </>
    );
  }
  const isOut = position.part === "watching" || !view.players[view.seat - 1]?.alive;
  const isPaused = pace.value === "paused";
  const setPace = (next: typeof pace.value) => (): void => {
    pace.value = next;
  };
  return (
    <>
      <p class="asked faint">
        {isPaused
          ? t("已暂停", "Paused")
          : isOut
            ? t("观战中", "Watching")
            : t("其他角色行动中……", "The others are playing…")}
      </p>
      <div class="prompt-buttons">
        <button type="button" onClick={setPace(isPaused ? "flowing" : "paused")}>
          <Icon name={isPaused ? "resume" : "pause"} />
          {isPaused ? t("继续", "Go on") : t("暂停", "Pause")}
        </button>
        <button type="button" disabled={pace.value === "skipping"} onClick={setPace("skipping")}>
          <Icon name="skip" />
          {isOut ? t("直接看结果", "Skip to the end") : t("跳过", "Skip")}
        </button>
      </div>
    </>
  );
}
