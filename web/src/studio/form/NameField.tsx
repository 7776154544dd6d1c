import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { added } from "./actions";
import type { Target } from "./edits";
import { useTyping } from "./typing";

interface Props {
  target: Target;
  name: string;
  /** Whether the name is only what it was given when it was added. The field is then empty. */
  isUnnamed: boolean;
  label: string;
  onPaste?: (event: ClipboardEvent) => void;
}

/** The name of a general or of a skill. */
export function NameField({ target, name, isUnnamed, label, onPaste }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const field = target.skill ? "nameSkill" : "nameGeneral";
  const typing = useTyping(target, isUnnamed ? "" : name, (value) => ({ do: field, value }));
  const isNew = added.value.general === target.general && added.value.skill === target.skill;
  useEffect(() => {
    if (!isNew) return;
    input.current?.focus();
    input.current?.select();
    added.value = {};
  }, [isNew]);
  return (
    <input
      ref={input}
      class="name-field"
      aria-label={label}
      placeholder={label}
      autocomplete="off"
      onPaste={onPaste}
      {...typing}
    />
  );
}
