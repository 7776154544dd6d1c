import { toBase64 } from "../../core/base64";
import { t } from "../../ui/language";
import { confirm, notify } from "../../ui/notices";
import { go } from "../route";
import { explain, game, recall, review } from "./game";

/** Shows a `.sgsr` in the play view, or says why it cannot. The pack that is open stays as it is. */
export async function openReplay(name: string, bytes: Uint8Array): Promise<void> {
  // A game that cannot be taken up again is no reason to refuse this one.
  await recall().catch(() => {});
  const moment = game.peek()?.moment;
  const isUnfinished = moment?.position.part === "playing" && moment.can_undo && !moment.result;
  const warning = t("你还有一局没有打完，打开录像会结束它。", "You have a game in hand, which this would end.");
  if (isUnfinished && !(await confirm(t("打开录像", "Open the replay"), warning, t("打开", "Open")))) return;
  try {
    await review(name.replace(/\.sgsr$/i, ""), toBase64(bytes));
    go("play");
  } catch (error) {
    notify(explain(error), "bad");
  }
}
