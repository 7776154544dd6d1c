import type { JSX } from "preact";

export default function ScenariosView(): JSX.Element {
  return <div class="page" />;
}
