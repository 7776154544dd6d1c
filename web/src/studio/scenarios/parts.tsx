// Small pieces that several screens of this view have.

import type { ComponentChildren, JSX } from "preact";
import type { TraceLine } from "../../../generated/replies";
import { LogText } from "../../table/Log";
import { lineOf } from "../../trace/Panes";
import { t } from "../../ui/language";
import { useDoing } from "../../ui/loading";
import { report } from "../report";

/** `after` gives what stands after so many lines. */
export function Lines(props: { lines: TraceLine[]; after?: (count: number) => ComponentChildren }): JSX.Element {
  const { lines, after } = props;
  return (
    <ol class="trace-lines">
      {after?.(0)}
      {lines.map((line, index) => {
        const { depth, text, kind } = lineOf(line.depth, line.text);
        return [
          <li key={index} class={`${line.change ?? ""} ${kind && "heading"}`} style={{ "--depth": depth }}>
            <LogText text={text} />
          </li>,
          after?.(index + 1),
        ];
      })}
      {lines.length === 0 && !after && <li class="faint">{t("什么也没有发生。", "Nothing happens.")}</li>}
    </ol>
  );
}

interface DeedProps {
  /** Its failure is reported. */
  deed: () => Promise<unknown>;
  class?: string;
  children: ComponentChildren;
}

/** A button that cannot be pressed again until its deed is done. */
export function Deed({ deed, class: kind, children }: DeedProps): JSX.Element {
  const { isBusy, run } = useDoing();
  return (
    <button type="button" class={kind} aria-busy={isBusy} onClick={() => run(() => deed().catch(report))}>
      {children}
    </button>
  );
}
