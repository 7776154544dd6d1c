import type { JSX } from "preact";

/** The core's words, in which only what is between backticks is marked. */
export function Prose({ text }: { text: string }): JSX.Element {
  const code = (part: string, index: number): JSX.Element => (
    <code key={index} class="quoted">
      {part}
    </code>
  );
  return <>{text.split("`").map((part, index) => (index % 2 ? code(part, index) : part))}</>;
}
