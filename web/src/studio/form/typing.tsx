// A field of text that is kept in the source.

import type { JSX } from "preact";
import { useReducer, useRef } from "preact/hooks";
import { Refusal } from "../../core/core";
import { t } from "../../ui/language";
import { describe } from "../report";
import { Collided, type Filling, flush, latest, replace, retry, type Target, type, waitingFor } from "./edits";

type Writing = Extract<Filling, { value: string }>;
type Typed = { currentTarget: HTMLInputElement | HTMLTextAreaElement };

interface Typing {
  value: string;
  onInput: (event: Typed) => void;
  onCompositionStart: () => void;
  onCompositionEnd: (event: Typed) => void;
  onBlur: (event: Typed) => void;
}

/**
 * The properties of the field. Source tidies a text, as by dropping a space at its end, so until the author leaves the
 * field it goes on showing just what they typed.
 */
export function useTyping(target: Target, stored: string, edit: (value: string) => Writing): Typing {
  const field = edit("").do;
  const own = useRef<{ typed?: string; storedAs?: string; isComposing?: boolean }>({}).current;
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  const pending = latest<typeof field, string | undefined>(target, field, undefined);
  if (!own.isComposing && own.typed !== undefined) {
    if (pending === undefined) own.storedAs ??= stored;
    const wasChangedElsewhere = pending === undefined ? own.storedAs !== stored : pending !== own.typed;
    if (wasChangedElsewhere) own.typed = undefined;
  }
  const value = own.typed ?? pending ?? stored;
  const onInput = ({ currentTarget }: Typed): void => {
    [own.typed, own.storedAs] = [currentTarget.value, undefined];
    if (own.isComposing) redraw(undefined);
    else type(target, edit(own.typed));
  };
  const onCompositionEnd = (event: Typed): void => {
    own.isComposing = false;
    onInput(event);
  };
  return {
    value,
    onInput,
    onCompositionEnd,
    onCompositionStart: () => {
      [own.isComposing, own.typed] = [true, value];
    },
    onBlur: (event) => {
      if (own.isComposing) onCompositionEnd(event);
      own.typed = undefined;
      flush();
      redraw(undefined);
    },
  };
}

/** Why what is in a field is not in the source. */
export function Unsaved({ target, field }: { target: Target; field: Filling["do"] }): JSX.Element | null {
  const entry = waitingFor(target, field);
  if (!entry?.failure) return null;
  const isCollided = entry.failure instanceof Collided;
  const isBlank = !isCollided && "value" in entry.edit && entry.edit.value === "";
  return (
    <div class={`callout bad row unsaved ${isBlank ? "blank" : ""}`} role="alert">
      <span class="grow">{describe(entry.failure)}</span>
      {(isCollided || entry.failure instanceof Refusal) && (
        <button type="button" onClick={() => replace(entry)}>
          {isCollided ? t("用那边的", "Use theirs") : t("还原", "Put it back")}
        </button>
      )}
      {!(entry.failure instanceof Refusal) && (
        <button type="button" onClick={() => retry(entry)}>
          {isCollided ? t("用我写的", "Keep mine") : t("重试", "Try again")}
        </button>
      )}
    </div>
  );
}
