// Playing the table that has been set, for every seat.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Trial } from "../../../generated/replies";
import type { TrialMove, TrialSoFar } from "../../../generated/requests";
import { Table } from "../../table/Table";
import type { Glossary } from "../../table/types";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { notify } from "../../ui/notices";
import { Waiting } from "../../ui/Waiting";
import { portraitOf } from "../cards/portraits";
import { Fault, Trouble } from "../Fault";
import { report } from "../report";
import { href } from "../route";
import { files } from "../work";
import { type Draft, update } from "./draft";
import { bench, useJob } from "./jobs";
import { KeepDialog } from "./KeepDialog";
import { SetOffDialog } from "./SetOffDialog";
import { Stepping } from "./Stepping";
import { WhyDialog } from "./WhyDialog";

type Opened = { kind: "keep" | "set off" } | { kind: "why" | "steps"; source: string; skill?: string };

export function Playing({ draft: { table, moves }, glossary }: { draft: Draft; glossary: Glossary }): JSX.Element {
  const [opened, setOpened] = useState<Opened>();
  const close = (): void => setOpened(undefined);
  const job = useJob(async () => {
    const trial = await bench.call("trial", { table, moves });
    if (trial.moves.length < moves.length) notify(cutShort(trial.moves.length));
    return trial;
  }, [table, moves]);
  const trial = job.value;
  // The table stays up while a move is made, but takes no other.
  const play = (next: TrialMove[]): void => void (job.isBusy || update({ moves: next }));
  const undo = (): void => trial && play(trial.moves.slice(0, trial.before_last));
  useUndoKey(opened ? undefined : undo);
  const toSetting = (
    <button type="button" class="quiet" onClick={() => update({ playing: false, moves: trial?.moves ?? moves })}>
      {t("改牌桌", "Change the table")}
    </button>
  );
  if (job.error) {
    return (
      <div class="page">
        <Trouble error={job.error}>
          {toSetting}
          {moves.length > 0 && (
            <button type="button" onClick={() => update({ moves: moves.slice(0, -1) })}>
              {t("撤销", "Undo")}
            </button>
          )}
        </Trouble>
      </div>
    );
  }
  if (!trial) return <Waiting>{t("正在发牌……", "Dealing…")}</Waiting>;
  const soFar: TrialSoFar = { table, moves: trial.moves };
  const look = (kind: "why" | "steps", skill?: string): void => {
    const request = { ...soFar, name: t("试招", "trial"), checks: [] };
    bench.call("trial_source", request).then((source) => setOpened({ kind, source, skill }), report);
  };
  if (opened?.kind === "steps") {
    const back = (
      <button type="button" onClick={close}>
        {t("返回", "Back")}
      </button>
    );
    return <Stepping scenario={{ source: opened.source }} title={t("这次试招", "This trial")} back={back} />;
  }
  const isMidAct = trial.question?.continuing === true;
  const toolbar = (
    <div class="trial-tools">
      {toSetting}
      <button type="button" class="quiet" disabled={!trial.moves.length} onClick={undo} title="Ctrl+Z">
        <Icon name="undo" />
        {t("撤销", "Undo")}
      </button>
      <button type="button" class="quiet" disabled={!trial.moves.length} onClick={() => play([])}>
        {t("重来", "Restart")}
      </button>
      <button
        type="button"
        class="quiet"
        disabled={!trial.happenings.length}
        onClick={() => setOpened({ kind: "set off" })}
      >
        {t("直接触发…", "Set off…")}
      </button>
      <button type="button" class="quiet" disabled={!trial.lines.length} onClick={() => look("steps")}>
        {t("逐步查看", "Step through")}
      </button>
      <Asked skills={trial.skills} onAsk={(skill) => look("why", skill)} />
      <button
        type="button"
        class="primary"
        disabled={trial.error !== null || isMidAct}
        onClick={() => setOpened({ kind: "keep" })}
      >
        {t("存为测试", "Keep")}
      </button>
    </div>
  );
  return (
    <div class="trial" aria-busy={job.isBusy}>
      <Table
        view={trial.view}
        glossary={glossary}
        log={trial.lines}
        portraitOf={portraitOf}
        question={trial.question}
        openers={trial.openers}
        onAnswer={(answer) => play([...trial.moves, { answer }])}
        onCancel={isMidAct ? undo : undefined}
        result={trial.error ? null : trial.result}
        watching
        toolbar={toolbar}
        status={trial.error && <Stopped error={trial.error} inMode={table.mode !== null} />}
      />
      {opened?.kind === "keep" && <KeepDialog trial={soFar} onClose={close} />}
      {opened?.kind === "set off" && (
        <SetOffDialog
          happenings={trial.happenings}
          names={trial.view.players.map((player) => player.name)}
          onMove={(move) => {
            close();
            play([...trial.moves, move]);
          }}
          onClose={close}
        />
      )}
      {opened?.kind === "why" && (
        <WhyDialog
          scenario={{ source: opened.source }}
          skills={trial.skills.map(({ key }) => key)}
          first={opened.skill}
          onClose={close}
        />
      )}
    </div>
  );
}

function cutShort(followed: number): string {
  return t(
    `改动之后，刚才的走法只有前 ${followed} 步还走得通。`,
    `After the change, only the first ${followed} of your moves can still be made.`,
  );
}

/** The author's skills, or else the first at the table, each with whether it has acted. */
function Asked({ skills, onAsk }: { skills: Trial["skills"]; onAsk: (skill: string) => void }): JSX.Element {
  const own = skills.filter((skill) => skill.own);
  return (
    <span class="tried">
      {(own.length ? own : skills.slice(0, 1)).map(({ key, name, has_acted }) => (
        <button key={key} type="button" class={`quiet ${has_acted ? "good" : "warn"}`} onClick={() => onAsk(key)}>
          <span class="chip">
            {has_acted ? t(`${name}：已生效`, `${name} has acted`) : t(`${name}：为什么没发动？`, `Why no ${name}?`)}
          </span>
        </button>
      ))}
    </span>
  );
}

function Stopped({ error, inMode }: { error: NonNullable<Trial["error"]>; inMode: boolean }): JSX.Element {
  const { message, help, file, line } = error;
  const isOwn = file !== null && files.value.has(file);
  return (
    <Fault diagnostic={{ message: message, help: help }}>
      {isOwn && <a href={href("code", { file, line: String(line) })}>{t("去代码里看看", "See the code")}</a>}
      {!isOwn &&
        inMode &&
        t(
          "有的模式要先分好身份。可以改牌桌，给每个座位选上身份，或从“选将”开始。",
          "Some modes need their roles. Change the table to give each seat one, or start at the draft.",
        )}
    </Fault>
  );
}

function useUndoKey(undo: (() => void) | undefined): void {
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if ((event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z") undo?.();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
