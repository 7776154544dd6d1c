// What the specs of keeping and of `sgs studio` share.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { SGS } from "./command";
import { downloading, expect } from "./studio";

export const SOURCE = `武将 书生 {
    称号 "初稿"
    画师 "无名"
    势力 吴
    体力 3
    男性
    技能 夜读
}

技能 夜读 {
    描述 "结束阶段，你可以摸一张牌。"
    结束阶段开始时(自己) 可以 { 摸牌(自己, 1) }
}
`;

export const PACK = { "pack.toml": 'name = "书房"\n[dependencies]\nstandard = {}\n', "武将.sgs": SOURCE };

export function stored(name: string): Buffer {
  return readFileSync(resolve("../tests/stored/1", name));
}

export function sgs(...words: string[]): string {
  const { status, stdout, stderr } = spawnSync(SGS, [...words, "--lang", "en"], { encoding: "utf8" });
  expect(status, stderr).toBe(0);
  return stdout;
}

export function title(page: Page): Locator {
  return page.getByLabel("称号", { exact: true });
}

/** Gives the path of the file. */
export async function savedAs(page: Page, name: string, folder: string): Promise<string> {
  const download = await downloading(page, name);
  const path = resolve(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}
