import type { JSX } from "preact";

/**
 * A name that runs down the page. It is set a letter to a line, since many fonts have poor vertical metrics.
 * One in an alphabet is turned on its side.
 */
export function Upright({ text, class: className }: { text: string; class: string }): JSX.Element {
  const isAlphabetic = /[a-z]{3}/i.test(text);
  const lines = isAlphabetic ? [text] : (text.match(/\d+|./gu) ?? []);
  return (
    <span
      class={className}
      style={{
        "--letters": isAlphabetic ? text.length * 0.6 : lines.length,
        whiteSpace: "pre",
        writingMode: isAlphabetic ? "vertical-rl" : undefined,
      }}
    >
      {lines.join("\n")}
    </span>
  );
}
