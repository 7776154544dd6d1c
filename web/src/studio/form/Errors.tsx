import type { JSX } from "preact";
import type { Diagnostic } from "../../../generated/replies";
import { t } from "../../ui/language";
import { Prose } from "../../ui/Prose";
import { href } from "../route";

const MOST_SHOWN = 3;

/** Errors in the code, each with the way to it. */
export function Errors({ errors }: { errors: Diagnostic[] }): JSX.Element {
  return (
    <ul class="form-errors">
      {errors.slice(0, MOST_SHOWN).map(({ message, help, file, line, column }) => (
        <li key={`${file}:${line}:${column}:${message}`}>
          {file && (
            <a href={href("code", { file, line: `${line}` })}>{t(`${file} 第 ${line} 行`, `${file}, line ${line}`)}</a>
          )}{" "}
          <Prose text={message} />{" "}
          <span class="faint">
            <Prose text={help} />
          </span>
        </li>
      ))}
      {errors.length > MOST_SHOWN && (
        <li>
          <a href={href("code")}>{t(`共 ${errors.length} 处`, `${errors.length} in all`)}</a>
        </li>
      )}
    </ul>
  );
}
