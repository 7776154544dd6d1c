import type { JSX } from "preact";

export default function StudiesView(): JSX.Element {
  return <div class="page" />;
}
