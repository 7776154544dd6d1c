import type { ComponentChildren, JSX } from "preact";

/** Stands in the place of what is being worked out. */
export function Waiting({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="awaiting faint" role="status">
      {children}
    </p>
  );
}
