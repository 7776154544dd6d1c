// How every view shows a mistake in a pack, or a job that failed.

import type { ComponentChildren, JSX } from "preact";
import type { Diagnostic } from "../../generated/replies";
import { Refusal } from "../core/core";
import { t } from "../ui/language";
import { Prose } from "../ui/Prose";
import { describe } from "./report";
import { href } from "./route";
import { files } from "./work";

interface Props {
  diagnostic: Pick<Diagnostic, "message" | "help"> & Partial<Pick<Diagnostic, "file" | "line">>;
  /** Buttons. */
  children?: ComponentChildren;
}

/** With a link to its line, if the pack is the open one. */
export function Fault({ diagnostic: { message, help, file, line }, children }: Props): JSX.Element {
  const place = t(`${file} 第 ${line} 行`, `${file}, line ${line}`);
  return (
    <div class="callout bad fault" role="alert">
      <strong>
        <Prose text={message} />
      </strong>
      {help && (
        <p>
          <Prose text={help} />
        </p>
      )}
      {file && <p>{files.value.has(file) ? <a href={href("code", { file, line: `${line}` })}>{place}</a> : place}</p>}
      {children && <div class="row">{children}</div>}
    </div>
  );
}

export function Trouble({ error, children }: { error: unknown; children?: ComponentChildren }): JSX.Element {
  const { message, help, file, line }: Props["diagnostic"] =
    error instanceof Refusal ? error.diagnostic : { message: describe(error), help: "" };
  // A job may have written a source of its own, which the author has never seen.
  const place = file && files.value.has(file) ? { file, line } : {};
  return <Fault diagnostic={{ message, help, ...place }}>{children}</Fault>;
}

/** In place of a view that needs the pack to compile. */
export function Unplayable({ error }: { error: unknown }): JSX.Element {
  const isTheirs = error instanceof Refusal;
  return (
    <div class="stack">
      <h2>
        {isTheirs
          ? t("扩展包里还有错误，改好才能上桌", "The pack has a mistake to mend first")
          : t("没能摆好牌桌", "The table could not be set")}
      </h2>
      <Trouble error={error}>
        {isTheirs && (
          <>
            <a class="button" href={href("general")}>
              {t("回到武将", "Back to the general")}
            </a>
            <a class="button" href={href("code")}>
              {t("去看代码", "Go to the code")}
            </a>
          </>
        )}
      </Trouble>
    </div>
  );
}
