// Mending a phrase that was not understood, with the words or the code of a skill that is worded like it.

import type { JSX } from "preact";
import type { FormPhrase, FormSkillReview } from "../../../generated/replies";
import { t } from "../../ui/language";
import { useDoing } from "../../ui/loading";
import { notify } from "../../ui/notices";
import { applyEdits, edited } from "../code/sources";
import { errand } from "../keeping/errand";
import { keepVersion } from "../keeping/versions";
import { Recipes } from "../library/Recipes";
import { describe } from "../report";
import { core, files, filesToCompile, general } from "../work";

interface Props {
  review: FormSkillReview;
  phrase: FormPhrase;
  /** Given the whole new text. Absent while the review is of an older one. */
  onReword?: (text: string) => void;
}

export function Mending({ review: { name, text }, phrase: { words, start }, onReword }: Props): JSX.Element {
  const { isBusy, run } = useDoing();
  const use = async (clauses: string): Promise<void> => {
    const whyNot = await fillHole(name, words, clauses).catch(describe);
    if (whyNot) notify(whyNot, "bad");
    else notify(t("已填入代码。请试一试，看效果是不是你想要的。", "The code is in. Try it, to see what it does."));
  };
  return (
    <Recipes
      wording={words}
      isBusy={isBusy || !onReword}
      onUse={(clauses) => run(() => use(clauses))}
      onReword={(other) => onReword?.(text.slice(0, start) + other + text.slice(start + words.length))}
    />
  );
}

/** Gives the reason if it cannot be done. Whoever uses the form may not be able to mend code, so it never breaks any. */
async function fillHole(skill: string, words: string, clauses: string): Promise<string | undefined> {
  const before = files.peek();
  const misfit = t(
    "这段代码放不进这个技能，所以没有改动。可以改用它的说法，或者点“看代码”自己改。",
    "That code does not fit in this skill, so nothing was changed. Use its words, or see the code and edit it.",
  );
  const place = await core.call("locate_skill", { name: skill });
  if (!place) return misfit;
  const { holes } = await core.call("survey_source", { file: place.file });
  const own = holes.filter(({ from, to }) => place.from <= from && to <= place.to);
  const hole = own.find(({ phrase }) => phrase === words) ?? own.find(({ phrase }) => phrase.includes(words));
  const edit = hole && (await core.call("fill_hole", { cursor: { file: place.file, at: hole.from }, clauses }));
  if (!edit || edit.from !== hole.from) return misfit;

  const tried = new Map([...filesToCompile.peek(), ...Object.entries(edited([edit]))]);
  const { skills } = await errand(tried, "review_form", { general: general.peek() ?? "" });
  if (files.peek() !== before) return t("代码刚刚又变了，请再试一次。", "The code has just changed. Try again.");
  if (skills.find(({ name }) => name === skill)?.verdict === "broken") return misfit;
  void keepVersion(t(`给“${skill}”填入代码之前`, `Before putting code into ${skill}`));
  applyEdits([edit]);
}
