import type { JSX } from "preact";

export default function PlayView(): JSX.Element {
  return <div class="page" />;
}
