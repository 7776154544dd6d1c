import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FormGeneral, FormSkill } from "../../../generated/replies";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { report } from "../report";
import { addSkill, removeSkill } from "./actions";
import { Chooser } from "./Chooser";
import { act, identityOf } from "./edits";
import type { Reviews } from "./reading";
import { OwnSkill, ShippedSkill } from "./Skill";

interface Props {
  general: FormGeneral;
  loose: FormSkill[];
  reviews?: Reviews;
}

export function Skills({ general, loose, reviews }: Props): JSX.Element {
  const [isChoosing, setChoosing] = useState(false);
  const reuse = (skill: string): void => void act({ general: general.key, skill }, { do: "reuseSkill" }).catch(report);
  // A name that is listed twice is an error in the code, which is reported.
  const skills = general.skills.filter(({ key }, at, all) => all.findIndex((other) => other.key === key) === at);
  return (
    <>
      {skills.map((skill) => {
        const identity = identityOf("skill", skill.place ? skill.name : `shipped ${skill.key}`);
        return skill.place ? (
          <OwnSkill key={identity} general={general} skill={skill} review={reviews?.skills.get(identity)} />
        ) : (
          <ShippedSkill key={identity} general={general} skill={skill} />
        );
      })}
      <div class="more-skills">
        <button type="button" onClick={() => addSkill(general)}>
          <Icon name="plus" />
          {t("写一个新技能", "Write a new skill")}
        </button>
        <button type="button" onClick={() => setChoosing(true)}>
          <Icon name="library" />
          {t("选用现成技能", "Reuse a skill")}
        </button>
      </div>
      {loose.length > 0 && (
        <details class="panel loose">
          <summary>
            {t(`还不属于任何武将的技能（${loose.length}）`, `Skills that are on no general (${loose.length})`)}
          </summary>
          {loose.map((skill) => (
            <div key={skill.key} class="row">
              <p class="grow">
                <b>{skill.name}</b> <span class="faint">{skill.text}</span>
              </p>
              <button type="button" onClick={() => reuse(skill.key)}>
                {t("加上", "Add")}
              </button>
              <button
                type="button"
                class="quiet"
                aria-label={t(`删除${skill.name}`, `Delete ${skill.name}`)}
                onClick={() => removeSkill(undefined, skill, false)}
              >
                <Icon name="trash" />
              </button>
            </div>
          ))}
        </details>
      )}
      {isChoosing && (
        <Chooser
          of="skills"
          title={t("选用现成技能", "Reuse a skill")}
          isTaken={({ name, pack }) =>
            skills.some((skill) => skill.is_printed && skill.name === name && skill.pack === pack)
          }
          onChoose={({ key }) => reuse(key)}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}
