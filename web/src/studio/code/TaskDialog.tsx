import type { JSX } from "preact";
import type { CodePlace } from "../../../generated/replies";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { AskDialog } from "../AskDialog";
import { Failure } from "../Failure";
import { Recipes } from "../library/Recipes";
import { core } from "../work";
import { fillHole, rename, reveal } from "./commands";
import type { Sheet } from "./sheet";
import { isShipped, plainPath } from "./sources";

export function TaskDialog({ sheet }: { sheet: Sheet }): JSX.Element | null {
  const task = sheet.task.value;
  const close = (): void => {
    sheet.task.value = undefined;
  };
  switch (task?.kind) {
    case undefined:
      return null;
    case "rename":
      return (
        <AskDialog
          title={t(`给“${task.name}”改名`, `Rename ${task.name}`)}
          label={t("新名字", "New name")}
          initial={task.name}
          note={t(
            "所有文件里的代码、提到它的描述和测试的快照都会一起改。",
            "It changes in every file, in the texts that quote it, and in the scenarios' snapshots.",
          )}
          yes={t("改名", "Rename")}
          act={(name) => name === task.name || rename(sheet, task.at, task.name, name)}
          onClose={close}
        />
      );
    case "references":
      return (
        <Dialog title={t(`用到“${task.name}”的地方`, `Where ${task.name} is used`)} onClose={close}>
          <References
            file={sheet.file}
            at={task.at}
            onPick={(place) => {
              close();
              // The dialog has the focus until it is gone.
              setTimeout(() => reveal(place, sheet));
            }}
          />
        </Dialog>
      );
    case "hole":
      return (
        <Dialog title={t("措辞相近的写法", "Recipes with similar wording")} onClose={close}>
          <p class="callout code-phrase">{task.hole.phrase}</p>
          <Recipes
            wording={task.hole.phrase}
            onUse={(clauses) => {
              close();
              void fillHole(sheet, task.hole, clauses);
            }}
          />
        </Dialog>
      );
  }
}

const MOST_LISTED = 300;

function References({
  file,
  at,
  onPick,
}: {
  file: string;
  at: number;
  onPick: (place: CodePlace) => void;
}): JSX.Element {
  const { value: reply, error } = useLoaded(() => core.call("find_references", { file, at }), [file, at]);
  if (error) return <Failure error={error} />;
  if (!reply) return <p class="faint">{t("正在查找……", "Searching…")}</p>;
  const listed = Math.min(reply.length, MOST_LISTED);
  return (
    <>
      <p class="faint">
        {t(`共 ${reply.length} 处`, `${reply.length} in all`)}
        {listed < reply.length && t(`，这里列出前 ${listed} 处`, `, of which these are the first ${listed}`)}
      </p>
      <ul class="code-list">
        {reply.slice(0, listed).map(({ place, excerpt }) => (
          <li key={`${place.file}:${place.from}`}>
            <button type="button" class="entry tall" onClick={() => onPick(place)}>
              <code>{excerpt}</code>
              <span class="faint">
                {isShipped(place.file) && t("自带 · ", "shipped · ")}
                {plainPath(place.file)}:{place.line}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
