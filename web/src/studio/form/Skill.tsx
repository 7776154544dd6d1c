import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { FormGeneral, FormSkill, FormSkillReview } from "../../../generated/replies";
import { Icon, type IconName } from "../../ui/Icon";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { Failure } from "../Failure";
import { keepVersion } from "../keeping/versions";
import { report } from "../report";
import { href } from "../route";
import { removeSkill } from "./actions";
import { act, fill, waitingFor } from "./edits";
import { MarkedText } from "./MarkedText";
import { NameField } from "./NameField";
import { Offer } from "./Offer";
import { Slips } from "./Slips";
import { Unsaved, useTyping } from "./typing";
import { Verdict } from "./Verdict";
import "./skill.css";

interface Props {
  general: FormGeneral;
  skill: FormSkill;
}

export function OwnSkill({ general, skill, review }: Props & { review?: FormSkillReview }): JSX.Element {
  const target = { skill: skill.name };
  const [showsCode, setShowsCode] = useState(false);
  // Half-way through a change, the text may happen to say just what edited code does. That must not hand it back.
  const keepsCode = useRef(false);
  const typing = useTyping(target, skill.text, (value) => ({ do: "text", value, keeps_code: keepsCode.current }));
  const isCurrent = review?.text === skill.text && !waitingFor(target, "text");
  const repair = (value: string): void => fill(target, { do: "text", value, keeps_code: review?.is_edited ?? false });
  const reword = (value: string): void => {
    void keepVersion(t(`改写“${skill.name}”的描述之前`, `Before rewording ${skill.name}`));
    repair(value);
  };
  return (
    <section class="panel stack skill" aria-label={skill.name} aria-busy={!isCurrent}>
      <header class="row">
        <NameField target={target} name={skill.name} isUnnamed={skill.is_unnamed} label={t("技能名", "Skill's name")} />
        {!skill.is_printed && <span class="chip">{t("衍生技", "Gained in play")}</span>}
        <span class="grow" />
        <Tools general={general} skill={skill} isBlank={review?.verdict === "blank" && !typing.value} />
      </header>
      <Unsaved target={target} field="nameSkill" />
      <MarkedText
        review={review}
        onFocus={() => {
          keepsCode.current = review?.is_edited ?? false;
        }}
        {...typing}
      />
      <Unsaved target={target} field="text" />
      {review ? (
        <div class="stack findings">
          <Verdict review={review} onReword={isCurrent ? reword : undefined} />
          {review.offer && <Offer skill={skill.name} review={review} offer={review.offer} isCurrent={isCurrent} />}
          <Slips review={review} onRepair={isCurrent ? repair : undefined} />
        </div>
      ) : (
        <p class="faint">{t("正在核对……", "Checking…")}</p>
      )}
      <Belonging general={general} skill={skill} />
      <footer class="row">
        <button type="button" class="quiet" aria-expanded={showsCode} onClick={() => setShowsCode(!showsCode)}>
          <Icon name="code" />
          {showsCode ? t("收起代码", "Hide the code") : t("看代码", "See the code")}
        </button>
        <a class="button quiet" href={href("scenarios")}>
          <Icon name="scenarios" />
          {t("试一试", "Try it")}
        </a>
      </footer>
      {showsCode && <Code skill={skill.name} />}
    </section>
  );
}

export function ShippedSkill({ general, skill }: Props): JSX.Element {
  return (
    <section class="panel stack skill" aria-label={skill.name}>
      <header class="row">
        <h3 class="name-field">{skill.name}</h3>
        <span class={skill.pack ? "chip" : "chip bad"}>{skill.pack ?? t("不在这个扩展包里", "Not in this pack")}</span>
        <span class="grow" />
        <Tools general={general} skill={skill} isBlank={false} />
      </header>
      {skill.pack && (
        <>
          <p class="printed">{skill.text}</p>
          <footer class="row">
            <button type="button" class="quiet" onClick={() => fork(general, skill)}>
              <Icon name="copy" />
              {t("改成我自己的版本", "Make it your own")}
            </button>
          </footer>
        </>
      )}
    </section>
  );
}

function fork(general: FormGeneral, skill: FormSkill): void {
  act({ general: general.key, skill: skill.key }, { do: "forkSkill" }).catch(report);
}

function Tools({ general, skill, isBlank }: Props & { isBlank: boolean }): JSX.Element | null {
  const printed = general.skills.filter((other) => other.is_printed);
  const at = printed.findIndex((other) => other.key === skill.key);
  const move = (by: number): void =>
    void act({ general: general.key, skill: skill.key }, { do: "moveSkill", by }).catch(report);
  const tool = (icon: IconName, label: string, onClick: () => void, disabled = false): JSX.Element => (
    <button type="button" class="quiet" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
  if (!skill.is_printed) return null;
  return (
    <div class="tools">
      {printed.length > 1 && tool("up", t("上移", "Move up"), () => move(-1), at === 0)}
      {printed.length > 1 && tool("down", t("下移", "Move down"), () => move(1), at === printed.length - 1)}
      {tool("trash", t("去掉这个技能", "Remove this skill"), () => removeSkill(general.key, skill, isBlank))}
    </div>
  );
}

/** Who else has the skill, and whether the general starts with it. */
function Belonging({ general, skill }: Props): JSX.Element {
  const others = skill.shared_with.join("、");
  return (
    <>
      {!skill.is_printed && !skill.text && (
        <p class="faint">
          {t(
            "别的技能提到了它。写好描述之前，它没有任何效果。",
            "Another skill names it. It does nothing until it has a text.",
          )}
        </p>
      )}
      {others && skill.is_printed && (
        <p class="faint aside">
          {t(`与${others}共用，在这里修改会一起变。`, `Shared with ${others}, for whom it changes too.`)}
          <button type="button" onClick={() => fork(general, skill)}>
            {t("单独留一份", "Make a copy for this one")}
          </button>
        </p>
      )}
      {skill.is_given && skill.is_printed && (
        <p class="faint aside">
          {t("别的技能会获得它，但武将现在一开始就有它。", "Another skill gives it, yet the general starts with it.")}
          <button type="button" onClick={() => removeSkill(general.key, skill, false)}>
            {t("改为衍生技", "Do not start with it")}
          </button>
        </p>
      )}
    </>
  );
}

/** The editor is large, so it is downloaded when it is first wanted. */
function Code({ skill }: { skill: string }): JSX.Element {
  const { value: loaded, error, retry } = useLoaded(() => import("../code/SkillCode"), []);
  if (error) return <Failure error={error} retry={retry} />;
  return loaded ? <loaded.SkillCode skill={skill} /> : <p class="faint">{t("正在载入……", "Loading…")}</p>;
}
