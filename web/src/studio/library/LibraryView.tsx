import type { JSX } from "preact";

export default function LibraryView(): JSX.Element {
  return <div class="page" />;
}
