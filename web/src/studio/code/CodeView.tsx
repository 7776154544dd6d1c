import type { JSX } from "preact";

export default function CodeView(): JSX.Element {
  return <div class="page" />;
}
