import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FormChoice, FormChoices } from "../../../generated/replies";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { Failure } from "../Failure";
import { core } from "../work";

interface Props {
  of: keyof FormChoices;
  title: string;
  isTaken: (choice: FormChoice) => boolean;
  onChoose: (choice: FormChoice) => void;
  onClose: () => void;
}

/** A skill or a general, of the author's or shipped. */
export function Chooser({ of, title, isTaken, onChoose, onClose }: Props): JSX.Element {
  const { value: all, error } = useLoaded(async () => (await core.call("form_choices", {}))[of], [of]);
  const [query, setQuery] = useState("");
  const words = query.split(/\s+/).filter(Boolean);
  const has = (...parts: (string | null | undefined)[]): boolean =>
    words.every((word) => parts.join(" ").includes(word));
  const found = all
    ?.filter((choice) => !isTaken(choice) && has(choice.name, choice.text, choice.pack, ...choice.holders))
    .sort((a, b) => Number(has(b.name)) - Number(has(a.name)));
  const choose = (choice: FormChoice): void => {
    onChoose(choice);
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <input
        type="search"
        autofocus
        aria-label={t("搜索", "Search")}
        placeholder={
          of === "skills" ? t("搜技能名、武将或描述", "A skill, a general or some wording") : t("搜武将", "A general")
        }
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <Failure error={error} />
      <ul class={`choices ${of}`}>
        {found?.length === 0 && <li class="faint">{t("没有找到。", "Nothing was found.")}</li>}
        {found?.map((choice) => (
          <li key={choice.key}>
            <button type="button" class="quiet" onClick={() => choose(choice)}>
              <b>{choice.name}</b>
              <span class="faint">{choice.holders.join("、")}</span>
              <span class={choice.pack ? "chip" : "chip good"}>{choice.pack ?? t("我的", "Yours")}</span>
              {choice.text && <span class="text">{choice.text}</span>}
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
