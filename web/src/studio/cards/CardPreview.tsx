import type { JSX } from "preact";
import { Face } from "./Face";
import { useFacts, useLayout } from "./live";

/** The card of a general, by its name in source. It is as wide as its container. */
export function CardPreview({ general }: { general: string }): JSX.Element {
  const facts = useFacts(general);
  const layout = useLayout(facts.value?.drawn, facts.value?.files);
  return <Face card={facts.value?.drawn.card} svg={layout.value?.svg} hasFailed={!!(facts.error ?? layout.error)} />;
}
