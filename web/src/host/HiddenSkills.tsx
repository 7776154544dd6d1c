// Settling beforehand what a hidden general's skills do, since a pause to ask would give them away.

import type { JSX } from "preact";
import { lookUp } from "../table/reading";
import { Pills } from "../table/setting/Pills";
import { Dialog } from "../ui/Dialog";
import { t } from "../ui/language";
import type { Connection } from "./connection";

export function useHiddenSkills(connection: Connection): string[] {
  const { view } = connection.game.value;
  return [...new Set(view?.players[view.seat - 1]?.hidden_skills)];
}

export function HiddenSkills({ connection, onClose }: { connection: Connection; onClose: () => void }): JSX.Element {
  const settled = connection.preferences.value.hidden_skills;
  return (
    <Dialog title={t("预亮技能", "Hidden skills")} onClose={onClose}>
      <p>
        {t(
          "暗将的技能遇到时机时怎么办？发动就会亮将。选“问我”，别人能察觉到一次停顿，但不知道是谁。出牌和转化类的技能不用预亮。",
          "What happens when a hidden general's skill has its chance? Invoking it reveals them. With “Ask me” the others can notice a pause, though not whose. Actions and conversions are always offered.",
        )}
      </p>
      <div class="stack table-setting">
        {useHiddenSkills(connection).map((skill) => (
          <Pills<(typeof settled)[string]>
            key={skill}
            label={skill}
            options={[
              ["never", t("不发动", "Never")],
              ["always", t("自动发动", "Always")],
              ["ask", t("问我", "Ask me")],
            ]}
            value={lookUp(settled, skill) ?? "never"}
            onChoose={(use) => connection.prefer({ hidden_skills: { ...settled, [skill]: use } })}
          />
        ))}
      </div>
    </Dialog>
  );
}
