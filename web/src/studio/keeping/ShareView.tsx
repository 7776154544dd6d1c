import type { JSX } from "preact";

export default function ShareView(): JSX.Element {
  return <div class="page" />;
}
