import type { JSX } from "preact";
import { t } from "../../ui/language";
import { describe } from "../report";
import { isOutdated, type Run } from "./runs";

interface Props {
  run: Run<unknown> | undefined;
  label: string;
  disabled: boolean;
  onStart: () => void;
  onStop: () => void;
}

/** The button that starts a long job, and then its progress and the button that stops it. */
export function RunBar({ run, label, disabled, onStart, onStop }: Props): JSX.Element {
  const isRunning = run?.state === "running";
  const count = run?.total ? t(`${run.done} / ${run.total} 局`, `${run.done} of ${run.total} games`) : "";
  return (
    <>
      <div class="row run-bar">
        <button
          type="button"
          class={isRunning ? "" : "primary"}
          disabled={disabled && !isRunning}
          onClick={isRunning ? onStop : onStart}
        >
          {isRunning ? t("停止", "Stop") : label}
        </button>
        {isRunning && (
          <>
            <progress
              class="grow"
              aria-label={t("进度", "Progress")}
              {...(run.total > 0 && { value: run.done, max: run.total })}
            />
            <span class="faint">{count || t("正在摆桌……", "Setting the table…")}</span>
          </>
        )}
        {run?.state === "stopped" && (
          <span class="chip warn">
            {t("已停止", "Stopped")} {count}
          </span>
        )}
        {run?.reply !== undefined && isOutdated(run) && (
          <span class="chip warn">{t("作品在这之后改过", "The pack has changed since")}</span>
        )}
      </div>
      {run?.state === "failed" && (
        <p class="callout bad" role="alert">
          {describe(run.error)}
        </p>
      )}
    </>
  );
}
