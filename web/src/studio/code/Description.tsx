import type { JSX } from "preact";
import type { CodeCall, CodeDescription } from "../../../generated/replies";
import { Prose } from "../../ui/Prose";

export function Description({ description }: { description: CodeDescription }): JSX.Element {
  return (
    <div class="code-description">
      {description.code && <pre>{description.code}</pre>}
      {description.paragraphs.map((paragraph) => (
        <p key={paragraph}>
          <Prose text={paragraph} />
        </p>
      ))}
    </div>
  );
}

export function Signature({ call: { description, parameter } }: { call: CodeCall }): JSX.Element {
  const [{ code }, { from, to }] = [description, parameter ?? { from: 0, to: 0 }];
  return (
    <pre class="code-signature">
      {code.slice(0, from)}
      <mark>{code.slice(from, to)}</mark>
      {code.slice(to)}
    </pre>
  );
}
