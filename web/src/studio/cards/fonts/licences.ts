import brush from "@fontsource/ma-shan-zheng/LICENSE?raw";
import sans from "@fontsource/noto-sans-sc/LICENSE?raw";
import traditional from "@fontsource/noto-sans-tc/LICENSE?raw";
import kai from "lxgw-wenkai-webfont/OFL.txt?raw";

export const LICENCES: [font: string, licence: string][] = [
  ["Ma Shan Zheng", brush],
  ["LXGW WenKai", kai],
  ["Noto Sans SC", sans],
  ["Noto Sans TC", traditional],
];
