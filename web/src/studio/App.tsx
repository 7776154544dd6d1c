import type { ComponentType, JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { t } from "../ui/language";
import { useLoaded } from "../ui/loading";
import { Notices } from "../ui/notices";
import { Settings } from "../ui/Settings";
import { Failure } from "./Failure";
import { Alerts } from "./keeping/Alerts";
import { PackButton } from "./keeping/PackButton";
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
  const { value: loaded, error: unloadable } = useLoaded(VIEWS[name], []);
  const [thrown] = useErrorBoundary();
  const error: unknown = thrown ?? unloadable;
  if (!error) return loaded ? <loaded.default /> : null;
  return (
    <div class="page">
      <Failure error={error} lead={t("这一页打不开：", "This view did not open: ")} retry={() => location.reload()} />
    </div>
  );
}
