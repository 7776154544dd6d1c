import type { ComponentChildren, JSX } from "preact";
import type { Example } from "../../../generated/replies";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { Prose } from "../../ui/Prose";
import { href } from "../route";
import { general } from "../work";
import { copyIn, isCopying } from "./copying";
import { Snippet } from "./Snippet";
import "./examples.css";

export function Marked({ parts }: { parts: Example["text"] }): JSX.Element {
  return <>{parts.map(({ words, marked }, index) => (marked ? <mark key={index}>{words}</mark> : words))}</>;
}

export function Note({ text }: { text: string }): JSX.Element {
  return (
    <p class="faint">
      <Prose text={text} />
    </p>
  );
}

export function CopyButton({ example }: { example: Example }): JSX.Element {
  const onto = general.value ?? t("我的武将", "my general");
  return (
    <button type="button" disabled={isCopying.value} onClick={() => copyIn(example.id)}>
      <Icon name="plus" />
      {example.is_skill ? t(`加给${onto}`, `Give to ${onto}`) : t("复制到我的扩展包", "Copy into my pack")}
    </button>
  );
}

/** A skill or a recipe: its text beside its code. */
export function ExampleCard({ example }: { example: Example }): JSX.Element {
  const owners: ComponentChildren = example.owners.map(({ id, name }) => (
    <a key={id} href={href("library", { general: id })}>
      {name}
    </a>
  ));
  return (
    <article class="example panel">
      <div class="reading stack">
        <header>
          <h3>
            <Marked parts={example.heading} />
          </h3>
          <p class="row faint">
            {example.is_recipe && <span class="chip warn">{t("配方", "Recipe")}</span>}
            {example.place}
            {owners}
          </p>
        </header>
        <p class="card-text">
          <Marked parts={example.text} />
        </p>
        {example.note && <Note text={example.note} />}
      </div>
      <Snippet text={example.code} />
      <footer>
        <CopyButton example={example} />
      </footer>
    </article>
  );
}
