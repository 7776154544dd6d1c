import type { JSX } from "preact";
import { CardPreview } from "./CardPreview";

/** The live card, with its picture tools under it. It is as wide as its container: 300 to 400 px suits it. */
export function ArtEditor({ general }: { general: string }): JSX.Element {
  return <CardPreview general={general} />;
}
