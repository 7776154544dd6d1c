import type { JSX } from "preact";
import type { Diagnostic } from "../../../generated/replies";
import { t } from "../../ui/language";
import { href } from "../route";
import { files } from "../work";

/** A mistake in a pack, with a link to its line if the pack is the open one. */
export function Fault({ diagnostic: { message, help, file, line } }: { diagnostic: Diagnostic }): JSX.Element {
  const place = t(`${file} 第 ${line} 行`, `${file}, line ${line}`);
  return (
    <div class="game-fault callout bad" role="alert">
      <b>{message}</b>
      <p>{help}</p>
      {file && (files.value.has(file) ? <a href={href("code", { file, line: `${line}` })}>{place}</a> : place)}
    </div>
  );
}
