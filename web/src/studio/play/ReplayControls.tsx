import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { move, pace } from "./game";
import type { Moment } from "./types";

export function ReplayControls({ moment }: { moment: Moment }): JSX.Element {
  const { asked, recorded } = moment;
  // While the core catches up with a drag or a held key, only the latest place is worth going to.
  const wanted = useRef<number | undefined>(undefined);
  const at = wanted.current ?? moment.position.answers.length;
  const seek = (to: number): void => {
    const answers = Math.max(0, Math.min(recorded, to));
    pace.value = "paused";
    wanted.current = answers;
    void move(() => (wanted.current === answers ? { do: "seek", answers } : undefined)).then(() => {
      if (wanted.current === answers) wanted.current = undefined;
    });
  };
  const step = (by: number) => (): void => seek((wanted.current ?? moment.position.answers.length) + by);
  const isFlowing = pace.value !== "paused";
  const toggle = (): void => {
    pace.value = isFlowing ? "paused" : "flowing";
  };
  return (
    <div class="replay-controls">
      <p class="recorded">
        {asked && (
          <>
            <b>{asked.who}</b> {asked.prompt} {asked.answer && <b>→ {asked.answer}</b>}
          </>
        )}
      </p>
      <button type="button" aria-label={t("上一步", "Back")} disabled={at === 0} onClick={step(-1)}>
        <Icon name="earlier" />
      </button>
      <button
        type="button"
        class="primary"
        aria-label={isFlowing ? t("暂停", "Pause") : t("播放", "Play")}
        disabled={!moment.can_advance}
        onClick={toggle}
      >
        <Icon name={isFlowing ? "pause" : "resume"} />
      </button>
      <button type="button" aria-label={t("下一步", "Forward")} disabled={at === recorded} onClick={step(1)}>
        <Icon name="later" />
      </button>
      <input
        type="range"
        aria-label={t("进度", "Position")}
        min={0}
        max={recorded}
        value={at}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span class="faint">{`${at}/${recorded}`}</span>
    </div>
  );
}
