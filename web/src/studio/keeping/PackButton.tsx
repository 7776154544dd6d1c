import type { JSX } from "preact";

export function PackButton(): JSX.Element {
  return <span />;
}
