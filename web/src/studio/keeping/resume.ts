import generals from "../../../../crates/project/src/starter/zh/generals.sgs?raw";
import manifest from "../../../../crates/project/src/starter/zh/pack.toml?raw";
import { recoverUnsaved } from "./journal";
import { recall } from "./notes";
import { load, show } from "./saving";

export async function resume(): Promise<void> {
  await recoverUnsaved().catch(() => {});
  const id = recall("sessionStorage", "pack") ?? recall("localStorage", "pack") ?? "first";
  const files = new Map([
    ["pack.toml", manifest.replace("NAME", "我的扩展")],
    ["武将.sgs", generals],
  ]);
  show((await load(id).catch(() => undefined)) ?? { id, name: "我的扩展", files, stored: new Map() });
}
