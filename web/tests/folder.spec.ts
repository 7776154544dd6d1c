// `sgs studio`, and the page that it serves.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { announced, SGS } from "./command";
import { PACK, SOURCE, savedAs, sgs, title } from "./keeping";
import { button, expect, readDatabase, saved, test } from "./studio";

let server: ChildProcess | undefined;

/** Gives the link. */
async function serve(path: string, port = "0"): Promise<string> {
  await stop();
  const child = spawn(SGS, ["studio", path, "--port", port, "--page", "dist", "--no-open"]);
  server = child;
  return announced(child, /http\S+(?=\n)/);
}

async function stop(): Promise<void> {
  if (server?.kill()) await once(server, "exit");
  server = undefined;
}

test.afterEach(stop);

test("the page and another editor share a folder, through a restart", async ({ page }, info) => {
  const root = info.outputDir;
  const write = (path: string, content: string | Buffer): void => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  const asNotepad = (text: string): Buffer => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const source = (named: string, artist: string): Buffer =>
    asNotepad(SOURCE.replace("初稿", named).replace("无名", artist).replace("技能 夜读\n", "技能 夜读, 借光\n"));
  const holds = (content: Buffer) => expect.poll(() => readFileSync(join(root, "书房/武将.sgs"))).toEqual(content);
  const stored = (named: string) =>
    expect.poll(async () => JSON.stringify((await readDatabase(page)).packs)).toContain(`称号 \\"${named}`);
  write("书房/pack.toml", `${PACK["pack.toml"]}"邻家" = { path = "../邻家" }\n`);
  write("书房/武将.sgs", source("初稿", "无名"));
  write("邻家/pack.toml", PACK["pack.toml"].replace("书房", "邻家"));
  write("邻家/技能.sgs", "技能 借光 { 结束阶段开始时(自己) 可以 { 摸牌(自己, 1) } }\n");
  symlinkSync(join(root, "邻家/技能.sgs"), join(root, "书房/链接.png"));

  const link = await serve(join(root, "书房"));
  await page.goto(link);
  await expect(page.getByRole("alert")).toHaveText(/^链接.png 是一个链接/);
  expect(page.url()).not.toContain("token");
  await title(page).fill("二稿");
  await holds(source("二稿", "无名"));
  await title(page).blur();
  write("书房/武将.sgs", source("外面改的", "无名"));
  await expect(title(page)).toHaveValue("外面改的");

  chmodSync(join(root, "书房/武将.sgs"), 0o444);
  await title(page).fill("三稿");
  await expect(page.locator(".alerts")).toContainText("它是只读的");
  chmodSync(join(root, "书房/武将.sgs"), 0o644);
  await holds(source("三稿", "无名"));
  await saved(page);

  await stop();
  await title(page).fill("停机时写的");
  await stored("停机时写的");
  await expect(page.locator(".alerts")).toContainText("sgs 已经停止");
  // Another folder on the same port gets a pack of its own, and none of this one.
  mkdirSync(join(root, "空"));
  const port = new URL(link).port;
  await serve(join(root, "空"), port);
  await page.reload();
  await expect(page.locator(".alerts")).toContainText("链接已经失效");
  await expect(title(page)).toHaveValue("停机时写的");
  expect(sgs("test", join(root, "空"))).toBe("1 passed, 0 failed\n");

  write("书房/武将.sgs", source("三稿", "某人"));
  await page.goto(await serve(join(root, "书房"), port));
  await holds(source("停机时写的", "某人"));
  await saved(page);

  await stop();
  await title(page).fill("我的");
  await stored("我的");
  await expect(page.locator(".alerts")).toContainText("sgs 已经停止");
  write("书房/武将.sgs", source("他的", "某人"));
  await page.goto(await serve(join(root, "书房"), port));
  await page.getByRole("link", { name: "对比" }).click();
  await expect(page.locator(".difference span.good")).toHaveText('称号 "我的"');
  await holds(source("他的", "某人"));
  await button(page.getByRole("dialog"), "关闭").click();

  await page.getByRole("link", { name: "导出", exact: true }).click();
  expect(sgs("check", await savedAs(page, "下载压缩包", root))).toContain("0 errors");
});
