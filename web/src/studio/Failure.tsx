import type { JSX } from "preact";
import { t } from "../ui/language";
import { describe } from "./report";

interface Props {
  /** Nothing is shown without one. */
  error: unknown;
  /** What it is the cause of, with its colon. */
  lead?: string;
  retry?: () => void;
}

/** Why something did not work, in a line. */
export function Failure({ error, lead, retry }: Props): JSX.Element | null {
  if (error === undefined) return null;
  return (
    <div class="callout bad row" role="alert">
      <p class="grow">
        {lead}
        {describe(error)}
      </p>
      {retry && (
        <button type="button" onClick={retry}>
          {t("重试", "Try again")}
        </button>
      )}
    </div>
  );
}
