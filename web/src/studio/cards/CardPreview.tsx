import type { JSX } from "preact";

/** The card of a general, by its name in source. It is as wide as its container. */
export function CardPreview({ general }: { general: string }): JSX.Element {
  return (
    <div class="panel" style="aspect-ratio: 63 / 88">
      {general}
    </div>
  );
}
