import type { JSX } from "preact";
import { Face } from "./Face";
import { useFacts, useLayout } from "./live";

/** The card of a general, by its name in source. It is as wide as its container. */
export function CardPreview({ general }: { general: string }): JSX.Element {
  const facts = useFacts(general);
  const layout = useLayout(facts.lastGood?.drawn, facts.lastGood?.files);
  return (
    <Face card={facts.lastGood?.drawn.card} svg={layout.lastGood?.svg} hasFailed={!!(facts.error ?? layout.error)} />
  );
}
