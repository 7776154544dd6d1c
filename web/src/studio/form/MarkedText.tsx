import type { ComponentProps, JSX } from "preact";
import type { FormPhrase, FormSkillReview } from "../../../generated/replies";
import { t } from "../../ui/language";

type Props = ComponentProps<"textarea"> & { value: string; review?: FormSkillReview };

/** A plain field, which every input method can use, over a copy of its text that bears the marks and gives it its height. */
export function MarkedText({ review, ...field }: Props): JSX.Element {
  const marked: [string, FormPhrase[] | undefined][] = [
    ["slip", review?.slips.map((slip) => slip.phrase)],
    [review?.verdict === "unread" ? "unread" : "unchecked", review?.phrases],
    ["conflict", review?.conflicts.map((conflict) => conflict.phrase)],
  ];
  const places = marked.flatMap(([kind, phrases = []]) =>
    phrases.flatMap(({ words, start }) => {
      // Source has dropped the line breaks, so in the field a phrase may be further on. Typing moves it too.
      const at = field.value.indexOf(words, start);
      const isNear = field.value.startsWith(words, start) || words.length > 2 || /\s/.test(field.value.slice(0, at));
      return at >= 0 && isNear ? [{ kind, start: at, end: at + words.length }] : [];
    }),
  );
  const cuts = [...new Set([0, ...places.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return (
    <div class="marked-text">
      <div aria-hidden="true">
        {cuts.map((cut, index) => {
          const kinds = places.filter(({ start, end }) => start <= cut && cut < end).map(({ kind }) => kind);
          const words = field.value.slice(cut, cuts[index + 1]);
          return kinds.length > 0 ? (
            <mark key={cut} class={kinds.join(" ")}>
              {words}
            </mark>
          ) : (
            words
          );
        })}
        {"\n"}
      </div>
      <textarea
        rows={field.value ? 1 : 2}
        spellcheck={false}
        aria-label={t("技能描述", "Skill's text")}
        placeholder={t(
          "照卡牌上的说法写，如：结束阶段，你可以摸一张牌。",
          "In Chinese, as on a card: 结束阶段，你可以摸一张牌。",
        )}
        {...field}
      />
    </div>
  );
}
