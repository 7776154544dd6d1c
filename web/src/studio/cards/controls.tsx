// The small controls of the picture tools.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Placement } from "../../../generated/replies";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { report } from "../report";
import { ACCEPTED } from "./intake";
import { type Placing, zoomedAbout } from "./placing";

interface ChooserProps {
  label: string;
  isPrimary?: boolean;
  onChoose: (file: File) => void;
  /** Absent if there is nothing to remove. */
  onRemove?: () => void;
  children?: ComponentChildren;
}

export function PictureChooser({ label, isPrimary, onChoose, onRemove, children }: ChooserProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    if (file) onChoose(file);
    // So that the same file can be chosen again.
    currentTarget.value = "";
  };
  return (
    <div class="row">
      <input ref={input} type="file" accept={ACCEPTED} hidden onChange={take} />
      <button type="button" class={isPrimary ? "primary grow" : "grow"} onClick={() => input.current?.click()}>
        <Icon name="picture" />
        {label}
      </button>
      {children}
      {onRemove && (
        <button
          type="button"
          onClick={onRemove}
          aria-label={t("移除图片", "Remove the picture")}
          title={t("移除图片", "Remove the picture")}
        >
          <Icon name="trash" />
        </button>
      )}
    </div>
  );
}

export function Sliders({
  placing,
  zooms,
}: {
  placing: Placing;
  zooms: readonly [number, number];
}): JSX.Element | null {
  const { placement, place } = placing;
  if (!placement) return null;
  const reach = Math.ceil(50 * Math.max(1, placement.zoom));
  const shift = (axis: "x" | "y", label: string): JSX.Element => (
    <Slider
      label={label}
      range={[-reach, reach, 0.5]}
      value={placement[axis]}
      shown={`${placement[axis].toFixed(1)} mm`}
      onInput={(value) => place((now): Placement => ({ ...now, [axis]: value }))}
    />
  );
  return (
    <div class="sliders">
      <Slider
        label={t("缩放", "Zoom")}
        range={[Math.log2(zooms[0]), Math.log2(zooms[1]), 0.02]}
        value={Math.log2(placement.zoom)}
        shown={`${Math.round(placement.zoom * 100)}%`}
        onInput={(value) => place((now) => zoomedAbout(now, 2 ** value / now.zoom, zooms))}
      />
      {shift("x", t("左右", "Across"))}
      {shift("y", t("上下", "Down"))}
    </div>
  );
}

interface SliderProps {
  label: string;
  range: [least: number, most: number, step: number];
  value: number;
  shown: string;
  onInput: (value: number) => void;
}

function Slider({ label, range: [min, max, step], value, shown, onInput }: SliderProps): JSX.Element {
  return (
    <label>
      <span>{label}</span>
      <input
        type="range"
        {...{ min, max, step, value }}
        aria-valuetext={shown}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true">{shown}</span>
    </label>
  );
}

interface CheckProps {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => Promise<void>;
}

/** It keeps what was clicked until the card has caught up, or the change has failed. */
export function Check({ label, isOn, onChange }: CheckProps): JSX.Element {
  const [clicked, setClicked] = useState<boolean>();
  useEffect(() => setClicked(undefined), [isOn]);
  const toggle = (now: boolean): void => {
    setClicked(now);
    onChange(now).catch((error: unknown) => {
      setClicked(undefined);
      report(error);
    });
  };
  return (
    <label class="tick">
      <input type="checkbox" checked={clicked ?? isOn} onChange={(event) => toggle(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
