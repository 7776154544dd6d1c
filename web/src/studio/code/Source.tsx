import type { JSX } from "preact";

/** Source that is only read. */
export function Source({ text }: { text: string }): JSX.Element {
  return <pre class="source">{text}</pre>;
}
