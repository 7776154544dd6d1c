import type { JSX } from "preact";

export default function PacksView(): JSX.Element {
  return <div class="page" />;
}
