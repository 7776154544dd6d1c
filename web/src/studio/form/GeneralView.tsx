import type { JSX } from "preact";

export default function GeneralView(): JSX.Element {
  return <div class="page" />;
}
