import type { ComponentChildren, JSX } from "preact";
import { t } from "../ui/language";
import { Settings } from "../ui/Settings";

/** Every screen but the table, which needs the room. */
export function Frame({ tools, children }: { tools?: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <div class="host-frame">
      <header class="masthead">
        <a class="brand" href="#/">
          <img src="icon.svg" alt="" width="28" height="28" />
          {t("牌桌", "sgs table")}
        </a>
        <span class="grow" />
        {tools}
        <Settings />
      </header>
      <main>{children}</main>
    </div>
  );
}
