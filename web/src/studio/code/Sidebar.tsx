import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CodeSymbol } from "../../../generated/replies";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { AskDialog } from "../AskDialog";
import { Failure } from "../Failure";
import { report } from "../report";
import { href } from "../route";
import { core } from "../work";
import { categoryName } from "./colours";
import { reveal } from "./commands";
import { addFile, deleteFile, isManifest, listedFiles, renameFile } from "./files";
import type { Insight } from "./insight";
import { touches } from "./links";
import { problems, toneOf } from "./problems";
import { isShipped, isSource, plainPath } from "./sources";

interface Props {
  file?: string;
  insight?: Insight;
  /** The author has chosen a place to go to. */
  onLeave: () => void;
}

export function Sidebar(props: Props): JSX.Element {
  return (
    <aside class="code-side">
      <Files {...props} />
      <Outline {...props} />
    </aside>
  );
}

function Files({ file: shown, onLeave }: Props): JSX.Element {
  const [naming, setNaming] = useState<{ old?: string }>();
  const all = listedFiles();
  const isMain = (file: string): boolean => isSource(file) || isManifest(file);
  const others = all.filter((file) => !isMain(file));
  const entry = (file: string): JSX.Element => {
    const own = problems.value.filter((problem) => problem.place.file === file);
    return (
      <li key={file}>
        <a class="entry" href={href("code", { file })} aria-current={file === shown || undefined} onClick={onLeave}>
          <span class="name">{file}</span>
          {own.length > 0 && <span class={`chip ${toneOf(own)}`}>{own.length}</span>}
        </a>
        {file === shown && !isManifest(file) && (
          <span class="tools">
            <button
              type="button"
              class="quiet"
              onClick={() => setNaming({ old: file })}
              aria-label={t("文件改名", "Rename the file")}
            >
              <Icon name="edit" />
            </button>
            <button
              type="button"
              class="quiet"
              onClick={() => deleteFile(file).catch(report)}
              aria-label={t("删除文件", "Delete the file")}
            >
              <Icon name="trash" />
            </button>
          </span>
        )}
      </li>
    );
  };
  return (
    <nav aria-label={t("文件", "Files")}>
      <header>
        <h2>{t("文件", "Files")}</h2>
        <button type="button" class="quiet" onClick={() => setNaming({})} aria-label={t("新建文件", "New file")}>
          <Icon name="plus" />
        </button>
      </header>
      <ul class="code-list">{all.filter(isMain).map(entry)}</ul>
      {others.length > 0 && (
        <details open={others.includes(shown ?? "") || undefined}>
          <summary class="faint">
            {t(`快照、图片等（${others.length}）`, `Snapshots and others (${others.length})`)}
          </summary>
          <ul class="code-list">{others.map(entry)}</ul>
        </details>
      )}
      {naming && (
        <AskDialog
          title={naming.old ? t("文件改名", "Rename the file") : t("新建文件", "New file")}
          label={t("文件名", "File name")}
          initial={naming.old}
          note={t(
            "同一个扩展包里的文件可以互相使用对方的名字，怎样分文件由你决定。",
            "The files of a pack see each other's names, so divide it as you like.",
          )}
          yes={naming.old ? t("改名", "Rename") : t("新建", "Create")}
          act={(name) => (naming.old ? renameFile(naming.old, name) : addFile(name)).then(onLeave)}
          onClose={() => setNaming(undefined)}
        />
      )}
    </nav>
  );
}

function Outline({ insight, onLeave }: Props): JSX.Element {
  const [name, setName] = useState("");
  const { value: found, error } = useLoaded(
    async () => (name ? core.call("search_definitions", { name }) : undefined),
    [name],
  );
  const symbols = found ?? insight?.outline.value ?? [];
  const entry = (symbol: CodeSymbol): JSX.Element => {
    const { place, category, whole, children } = symbol;
    const isCurrent = !found && touches(whole, insight?.sheet.cursor.value ?? -1);
    const pick = (): void => {
      onLeave();
      reveal(place, insight?.sheet);
    };
    return (
      <li key={`${place.file}:${place.from}`}>
        <button type="button" class="entry" aria-current={isCurrent || undefined} title={symbol.name} onClick={pick}>
          <span class={`kind kind-${category}`}>{categoryName(category)}</span>
          <span class="name">{symbol.name}</span>
          {found && isShipped(place.file) && <span class="faint">{plainPath(place.file).split("/")[0]}</span>}
        </button>
        {isCurrent && children.length > 0 && <ul class="code-list">{children.map(entry)}</ul>}
      </li>
    );
  };
  const search = (event: Event): void => {
    if (!(event as InputEvent).isComposing) setName((event.currentTarget as HTMLInputElement).value.trim());
  };
  return (
    <nav aria-label={t("大纲", "Outline")}>
      <header>
        <h2>{t("大纲", "Outline")}</h2>
      </header>
      <input
        type="search"
        placeholder={t("找定义，可用拼音", "Find a definition")}
        aria-label={t("查找定义", "Find a definition")}
        onInput={search}
        onCompositionEnd={search}
      />
      <Failure error={error} />
      {found?.length === 0 && <p class="faint">{t("没有这样的定义。", "There is none of that name.")}</p>}
      <ul class="code-list">{symbols.map(entry)}</ul>
    </nav>
  );
}
