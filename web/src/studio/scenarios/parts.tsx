// Small pieces that several screens of this view have.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { TraceLine } from "../../../generated/replies";
import { Refusal } from "../../core/core";
import { LogText } from "../../table/Log";
import { lineOf } from "../../trace/Panes";
import { t } from "../../ui/language";
import { report } from "../report";

/** A message of the core's, with what it has between backticks as code. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

export function Trouble({ error, children }: { error: unknown; children?: ComponentChildren }): JSX.Element {
  const { message, help } =
    error instanceof Refusal
      ? error.diagnostic
      : { message: error instanceof Error ? error.message : String(error), help: "" };
  return (
    <Failure message={message} help={help}>
      {children}
    </Failure>
  );
}

/** Without its advice to type a command, for which there are buttons here. */
export function forThePage(help: string): string {
  return help
    .split("\n")
    .filter((line) => !line.includes("`sgs "))
    .join("\n");
}

export function Failure(props: { message: string; help: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="callout bad failure" role="alert">
      <strong>
        <Prose text={props.message} />
      </strong>
      {forThePage(props.help) && (
        <p>
          <Prose text={forThePage(props.help)} />
        </p>
      )}
      {props.children && <div class="row">{props.children}</div>}
    </div>
  );
}

export function Waiting({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="scenario-wait faint" role="status">
      {children}
    </p>
  );
}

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
  label?: string;
  children: ComponentChildren;
}

/** A button that cannot be pressed again until its deed is done. */
export function Deed({ deed, class: kind, label, children }: DeedProps): JSX.Element {
  const [busy, setBusy] = useState(false);
  const press = (): void => {
    if (busy) return;
    setBusy(true);
    deed()
      .catch(report)
      .finally(() => setBusy(false));
  };
  return (
    <button type="button" class={kind} aria-label={label} aria-busy={busy} onClick={press}>
      {children}
    </button>
  );
}

/** The name in a key, without its pack's. */
export function nameIn(key: string): string {
  return key.split("::").at(-1) ?? key;
}
