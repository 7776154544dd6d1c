import type { JSX } from "preact";
import { Icon, type IconName } from "../ui/Icon";

interface Props {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

/** A button of a table's toolbar. */
export function Tool({ icon, label, disabled, onClick }: Props): JSX.Element {
  return (
    <button type="button" class="quiet" disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
      {label}
    </button>
  );
}
