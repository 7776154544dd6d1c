import type { ComponentType, JSX } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { t } from "../ui/language";
import { Notices } from "../ui/notices";
import { Settings } from "../ui/Settings";
import { Alerts } from "./keeping/Alerts";
import { PackButton } from "./keeping/PackButton";
import { describe } from "./report";
import { href, route, type ViewName } from "./route";
import { packId } from "./work";

/** Each is downloaded when it is first shown. */
const VIEWS: Record<ViewName, () => Promise<{ default: ComponentType }>> = {
  general: () => import("./form/GeneralView"),
  code: () => import("./code/CodeView"),
  scenarios: () => import("./scenarios/ScenariosView"),
  play: () => import("./play/PlayView"),
  studies: () => import("./studies/StudiesView"),
  library: () => import("./library/LibraryView"),
  share: () => import("./keeping/ShareView"),
  packs: () => import("./keeping/PacksView"),
};

const TABS = [
  ["general", "武将", "General"],
  ["code", "代码", "Code"],
  ["scenarios", "试招", "Try"],
  ["play", "对战", "Play"],
  ["studies", "平衡", "Balance"],
  ["library", "资料", "Library"],
  ["share", "导出", "Share"],
] as const;

export function App(): JSX.Element {
  const view = Object.hasOwn(VIEWS, route.value.view) ? (route.value.view as ViewName) : "general";
  const tab = TABS.find(([name]) => name === view);
  const title = [tab && t(tab[1], tab[2]), t("武将工坊", "sgs studio")].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <div class="studio">
      <header class="masthead">
        <a class="brand" href={href("general")} aria-label={t("武将工坊", "sgs studio")}>
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>{t("武将工坊", "sgs studio")}</span>
        </a>
        <PackButton />
        <span class="grow" />
        <Settings />
      </header>
      <Alerts />
      <nav class="tabs" aria-label={t("主导航", "Views")}>
        {TABS.map(([name, zh, en]) => (
          <a key={name} href={href(name)} aria-current={name === view ? "page" : undefined}>
            <Icon name={name} />
            {t(zh, en)}
          </a>
        ))}
      </nav>
      <main>
        <View key={`${packId.value}/${view}`} name={view} />
      </main>
      <Notices />
    </div>
  );
}

/** A view that breaks leaves the rest of the page working. */
function View({ name }: { name: ViewName }): JSX.Element | null {
  const [loaded, setLoaded] = useState<{ default: ComponentType }>();
  const [unloadable, setUnloadable] = useState<unknown>();
  const [thrown] = useErrorBoundary();
  useEffect(() => void VIEWS[name]().then(setLoaded, setUnloadable), [name]);
  const error: unknown = thrown ?? unloadable;
  if (!error) return loaded ? <loaded.default /> : null;
  return (
    <div class="page">
      <div class="callout bad row" role="alert">
        <p class="grow">
          {t("这一页打不开：", "This view did not open: ")}
          {describe(error)}
        </p>
        <button type="button" onClick={() => location.reload()}>
          {t("重新载入", "Reload")}
        </button>
      </div>
    </div>
  );
}
