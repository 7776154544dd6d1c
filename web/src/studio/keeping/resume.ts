import generals from "../../../../crates/project/src/starter/zh/generals.sgs?raw";
import manifest from "../../../../crates/project/src/starter/zh/pack.toml?raw";
import { open } from "../work";

export async function resume(): Promise<void> {
  open(
    "first",
    new Map([
      ["pack.toml", manifest.replace("NAME", "我的扩展")],
      ["武将.sgs", generals],
    ]),
  );
}
