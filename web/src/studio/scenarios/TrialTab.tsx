// Setting a table, and then playing it.

import type { JSX } from "preact";
import type { TrialProps } from "../../../generated/replies";
import { t } from "../../ui/language";
import { Waiting } from "../../ui/Waiting";
import { Trouble } from "../Fault";
import { general, packId } from "../work";
import { type Draft, draft, layFor } from "./draft";
import { bench, useJob } from "./jobs";
import { Playing } from "./Playing";
import { Setting } from "./Setting";

export function TrialTab({ props }: { props: TrialProps }): JSX.Element {
  // Until the author has done something with it, the table follows the general that they are working on.
  const laying = useJob(async () => {
    const now = draft.peek();
    if (now?.pack !== packId.peek() || now.untouched) await layFor(general.peek());
  }, [general.value]);
  const now = draft.value;
  if (now?.pack !== packId.value || (now.untouched && laying.isBusy)) return <NotYet error={laying.error} />;
  return <Laid draft={now} props={props} />;
}

function Laid({ draft, props }: { draft: Draft; props: TrialProps }): JSX.Element {
  const generals = draft.table.seats.flatMap((seat) => [seat.general, seat.deputy]).filter(Boolean);
  const { value: glossary, error } = useJob(() => bench.call("trial_glossary", draft.table), [generals.join()]);
  if (!glossary) return <NotYet error={error} />;
  return draft.playing ? (
    <Playing draft={draft} glossary={glossary} />
  ) : (
    <Setting draft={draft} stock={{ props, glossary }} />
  );
}

function NotYet({ error }: { error: unknown }): JSX.Element {
  if (!error) return <Waiting>{t("正在摆桌……", "Setting the table…")}</Waiting>;
  return (
    <div class="page">
      <Trouble error={error} />
    </div>
  );
}
