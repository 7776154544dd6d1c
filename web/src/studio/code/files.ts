// Adding, renaming and deleting the pack's files. A source's snapshots go wherever it goes.

import { t } from "../../ui/language";
import { confirm } from "../../ui/notices";
import { keepVersion } from "../keeping/versions";
import { go } from "../route";
import { change, core, files } from "../work";
import { desk } from "./desk";
import { isSource } from "./sources";

const LONGEST_NAME = 80;

export function isManifest(file: string): boolean {
  return file.toLowerCase() === "pack.toml";
}

/** Sources, then the manifest, then the rest. */
export function listedFiles(): string[] {
  const rank = (file: string): number => (isSource(file) ? 0 : isManifest(file) ? 1 : 2);
  return [...files.value.keys()].sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, "zh"));
}

function withEnding(typed: string, ending: string): string {
  const name = typed.replaceAll("\\", "/").replace(/。(?=[a-z]+$)/i, ".");
  return name.toLowerCase().endsWith(ending.toLowerCase()) ? name : name + ending;
}

/** The pack has to open on Windows too, which ignores case and forbids some names. */
function whyNot(path: string, old?: string): string | undefined {
  const parts = path.split("/");
  if (/[<>:"|?*\p{Cc}]/u.test(path)) {
    return t('文件名里不能有 < > : " | ? * 这些符号。', "A file's name cannot have any of < > : \" | ? *.");
  }
  if (parts.some((part) => /^$|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(part))) {
    return t(
      "这个名字不能用：不能以点或空格开头、结尾，也不能是 Windows 保留的名字。",
      "A name cannot start or end with a dot or a space, or be one that Windows keeps for itself.",
    );
  }
  if ([...path].length > LONGEST_NAME) {
    return t(`文件名不能超过 ${LONGEST_NAME} 个字。`, `A name has at most ${LONGEST_NAME} characters.`);
  }
  const isInside = (inner: string, outer: string): boolean =>
    `${inner}/`.toLowerCase().startsWith(`${outer}/`.toLowerCase());
  const taken = [...files.peek().keys()].find(
    (other) => other !== old && (isInside(other, path) || isInside(path, other)),
  );
  return taken && t(`已经有 ${taken} 了。`, `There is ${taken} already.`);
}

export async function addFile(typed: string): Promise<void> {
  const file = withEnding(typed, ".sgs");
  const why = whyNot(file);
  if (why) throw new Error(why);
  change({ [file]: "" });
  go("code", { file });
}

export async function renameFile(old: string, typed: string): Promise<void> {
  const file = withEnding(typed, old.match(/\.[^./]*$/)?.[0] ?? "");
  if (file === old) return;
  const [oldSnapshots, snapshots] = await Promise.all([snapshotsOf(old), snapshotsOf(file)]);
  const [content, saved] = [files.peek().get(old), files.peek().get(oldSnapshots)];
  const why = whyNot(file, old) ?? (saved === undefined ? undefined : whyNot(snapshots, oldSnapshots));
  if (why) throw new Error(why);
  if (content === undefined) return;
  const insight = desk.files.get(old);
  desk.files.delete(old);
  if (insight) {
    insight.sheet.file = file;
    desk.files.set(file, insight);
  }
  change({
    [old]: null,
    [file]: content,
    ...(saved === undefined ? {} : { [oldSnapshots]: null, [snapshots]: saved }),
  });
  go("code", { file });
}

export async function deleteFile(file: string): Promise<void> {
  const text = t(
    `${file} 会被删除。之后仍可以从历史版本里找回。`,
    `${file} will be deleted. An earlier version of the pack will still have it.`,
  );
  if (!(await confirm(t("删除文件", "Delete the file"), text, t("删除", "Delete")))) return;
  const snapshots = await snapshotsOf(file);
  void keepVersion(t(`删除 ${file} 之前`, `Before deleting ${file}`));
  desk.files.delete(file);
  change({ [file]: null, [snapshots]: null });
  go("code");
}

/** Empty for a file that is no source. */
async function snapshotsOf(file: string): Promise<string> {
  return isSource(file) ? core.call("snapshots_beside", { file }) : "";
}
