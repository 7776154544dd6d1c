import { undo, undoDepth } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { TextLink } from "../../../generated/replies";
import { t } from "../../ui/language";
import { describe } from "../report";
import { files } from "../work";
import { reveal } from "./commands";
import { desk, newInsight } from "./desk";
import { Editor } from "./Editor";
import type { Insight } from "./insight";
import { piecesOf } from "./links";
import { problems, toneOf } from "./problems";
import "./skill-code.css";
import { isShipped, quickCore, sourceOf } from "./sources";

/** A skill's text beside its code, which can be edited unless it is shipped. `skill` is its name in the source. */
export function SkillCode({ skill }: { skill: string }): JSX.Element {
  const found = useSkill(skill);
  if (found === undefined) return <p class="faint">{t("正在打开代码……", "Opening the code…")}</p>;
  if (typeof found === "string") return <p class="callout warn">{found}</p>;
  const { sheet } = found;
  const own = problems.value.filter(({ place }) => place.file === sheet.file && sheet.inside(place));
  const next = own.find(({ place }) => place.from > sheet.cursor.value) ?? own[0];
  return (
    <div class="skill-code" data-visited={sheet.cursor.value > sheet.start || undefined}>
      <LinkedText insight={found} />
      <Editor insight={found} />
      <footer class="row">
        {isShipped(sheet.file) && <span class="chip">{t("自带技能，只读", "Shipped, read-only")}</span>}
        {next && (
          <button type="button" class={`link ${toneOf(own)}`} onClick={() => reveal(next.place, sheet)}>
            {t(`${own.length} 个问题`, `Problems: ${own.length}`)}
          </button>
        )}
        <span class="grow" />
        {sheet.revision.value > 0 && undoDepth(sheet.state) > 0 && (
          <button type="button" class="link" onClick={() => sheet.view && undo(sheet.view)}>
            {t("撤销", "Undo")}
          </button>
        )}
        <button
          type="button"
          class="link"
          onClick={() => reveal({ file: sheet.file, from: sheet.cursor.peek(), to: sheet.cursor.peek() })}
        >
          {t("在代码页打开", "Open in the code view")}
        </button>
      </footer>
    </div>
  );
}

/** A string says why there is none. It is looked for again whenever the pack is changed from elsewhere. */
function useSkill(name: string): Insight | string | undefined {
  const [found, setFound] = useState<Insight | string>();
  useEffect(() => {
    let [shown, isWanted, isLooking] = [undefined as Insight | undefined, true, false];
    const look = async (): Promise<void> => {
      isLooking = true;
      const among = files.peek();
      const outcome = await locate(name, shown).catch(describe);
      isLooking = false;
      if (!isWanted) return;
      if (among !== files.peek()) return look();
      shown = typeof outcome === "string" ? undefined : outcome;
      setFound(outcome);
    };
    const stop = effect(() => {
      if (files.value !== shown?.sheet.stored && !isLooking) void look();
    });
    return () => {
      isWanted = false;
      stop();
    };
  }, [name]);
  return found;
}

async function locate(name: string, shown: Insight | undefined): Promise<Insight | string | undefined> {
  const among = files.peek();
  const place = await quickCore.call("locate_skill", { name });
  // Its head may be half typed.
  if (!place && shown?.sheet.view?.hasFocus) return shown;
  if (!place) return t(`代码里找不到技能“${name}”。`, `The code has no skill called ${name}.`);
  const { file } = place;
  const known = desk.skills.get(name);
  if (known?.sheet.file === file) {
    if (among === files.peek()) known.sheet.reframe(place);
    return known;
  }
  const whole = sourceOf(file, among) ?? (await quickCore.call("read_source", { file })) ?? "";
  const insight = newInsight(file, whole, place);
  desk.skills.set(name, insight);
  return insight;
}

function LinkedText({ insight }: { insight: Insight }): JSX.Element | null {
  const [links, lit, { sheet }] = [insight.links.value, insight.lit.value, insight];
  if (!links) return null;
  const point = (link?: TextLink): void => {
    insight.hovered.value = link?.clause.from;
  };
  const pick = (link: TextLink): void => {
    insight.tapped.value = link.clause.from;
    const code = link.code[0] && sheet.inside(link.code[0]);
    if (code) sheet.draw({ effects: EditorView.scrollIntoView(code.from) });
  };
  return (
    <p class="linked-text">
      {piecesOf(links.text, links.clauses).map(({ from, to, link }) =>
        link?.code.length ? (
          // biome-ignore lint/a11y/useSemanticElements: a button cannot break across lines, as a clause must.
          <span
            key={from}
            role="button"
            tabIndex={0}
            class={lit.includes(link) ? "lit" : ""}
            aria-pressed={lit.includes(link)}
            onPointerEnter={(event) => event.pointerType === "mouse" && point(link)}
            onPointerLeave={() => point()}
            onFocus={() => pick(link)}
            onClick={() => pick(link)}
            onKeyDown={(event) =>
              event.key === "Enter" && link.code[0] && reveal({ ...link.code[0], file: sheet.file }, sheet)
            }
          >
            {links.source.slice(from, to)}
          </span>
        ) : (
          links.source.slice(from, to)
        ),
      )}
    </p>
  );
}
