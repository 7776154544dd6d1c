// What the form's buttons do.

import { signal } from "@preact/signals";
import type { FormEdited, FormGeneral, FormSkill } from "../../../generated/replies";
import { t } from "../../ui/language";
import { confirm } from "../../ui/notices";
import { keepVersion } from "../keeping/versions";
import { report } from "../report";
import { general } from "../work";
import { act, type Target } from "./edits";

/** The general or skill that has just been added, whose name takes the focus. */
export const added = signal<Target>({});

export function addGeneral(): void {
  act({}, { do: "addGeneral" }).then((reply) => {
    show(reply);
    added.value = { general: general.peek() };
  }, report);
}

export function duplicateGeneral({ key }: FormGeneral): void {
  act({ general: key }, { do: "duplicateGeneral" }).then((reply) => {
    show(reply);
    added.value = { general: general.peek() };
  }, report);
}

export async function paste(text: string, into?: string): Promise<void> {
  show(await act({ general: into }, { do: "paste", text }));
}

function show(reply: FormEdited): void {
  general.value = reply.general ?? undefined;
}

export async function deleteGeneral({ key, name }: FormGeneral): Promise<void> {
  const question = t(
    "只有这名武将才有的技能，以及用到这名武将的测试，会一并删除。删除前会留一个历史版本。",
    "The skills that only it has, and the scenarios that use it, go too. A version is kept first.",
  );
  if (!(await confirm(t(`删除“${name}”？`, `Delete ${name}?`), question, t("删除", "Delete")))) return;
  await keepVersion(t(`删除“${name}”之前`, `Before deleting ${name}`));
  await act({ general: key }, { do: "deleteGeneral" }).catch(report);
}

export function addSkill({ key }: FormGeneral): void {
  act({ general: key }, { do: "addSkill" }).then((reply) => {
    added.value = { skill: reply.skill ?? undefined };
  }, report);
}

/** It asks first if something that the author wrote would go. */
export async function removeSkill(from: string | undefined, skill: FormSkill, isBlank: boolean): Promise<void> {
  if (skill.place && !isBlank && !skill.is_named && skill.shared_with.length === 0) {
    const question = t(
      "它的描述、代码和用到它的测试都会删除。删除前会留一个历史版本。",
      "Its text, its code and the scenarios that name it go. A version is kept first.",
    );
    if (!(await confirm(t(`删除“${skill.name}”？`, `Delete ${skill.name}?`), question, t("删除", "Delete")))) return;
    await keepVersion(t(`删除“${skill.name}”之前`, `Before deleting ${skill.name}`));
  }
  await act({ general: from, skill: skill.key }, { do: "removeSkill" }).catch(report);
}

export async function redraft(skill: string): Promise<void> {
  await keepVersion(t(`按描述重写“${skill}”之前`, `Before drafting ${skill} again`));
  await act({ skill }, { do: "redraft" }).catch(report);
}
