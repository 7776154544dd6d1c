import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import type { Page } from "@playwright/test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { merge } from "../src/studio/keeping/merge";
import { DAY, surplus } from "../src/studio/keeping/thinning";
import { PACK, SOURCE, savedAs, sgs, stored, title } from "./keeping";
import {
  button,
  type Database,
  downloaded,
  expect,
  filesOf,
  openStudio,
  packFiles,
  readDatabase,
  saved,
  test,
  writeDatabase,
} from "./studio";

const PICTURE = Buffer.from(Array.from({ length: 40_000 }, (_, at) => at % 251));
const DATABASE: Database = JSON.parse(stored("studio.json").toString());

async function openFile(page: Page, name: string, content: string | Uint8Array): Promise<void> {
  await page.locator(".pack-button").click();
  await page.locator(".packs input[type=file]").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

async function told(page: Page, ...parts: string[]): Promise<void> {
  for (const part of parts) await expect(page.getByRole("dialog")).toContainText(part);
  await button(page, "知道了").click();
}

test("edits to different lines are joined, and versions thin out with age", () => {
  const joined = (...texts: string[]) => {
    const [base, mine, theirs] = texts.map((text) => new Map([["a", text.replace(/./g, "$&\n")]]));
    const { files, collided } = merge(base ?? new Map(), mine ?? new Map(), theirs ?? new Map());
    return String(files.get("a")).replaceAll("\n", "") + "!".repeat(collided.length);
  };
  expect(joined("abcde", "aXcdeY", "Zabce")).toBe("ZaXceY");
  expect(joined("abc", "aXc", "aXcd")).toBe("aXcd");
  expect(joined("abcde", "XbcdY", "Zbcde")).toBe("ZbcdY!");
  expect(joined("ab", "abX", "abY")).toBe("abY!");

  const now = 400 * DAY;
  const hourly = Array.from({ length: 2400 }, (_, age) => ({
    time: now - age * 3.6e6,
    label: "",
    pinned: age === 999,
  }));
  const dropped = new Set(surplus(hourly, now));
  const ages = hourly.flatMap((version, age) => (dropped.has(version) ? [] : [age]));
  expect(ages).toEqual(expect.arrayContaining([...Array(24).keys(), 999, 2399]));
  expect(ages.length).toBeLessThan(60);
});

test("work survives a reload, a second tab and a crash, and has versions", async ({ page, context }) => {
  await openStudio(page, { ...PACK, "图.png": PICTURE });
  const other = await context.newPage();
  await other.goto("./");
  await title(page).fill("二稿");
  await expect(title(other)).toHaveValue("二稿");

  // The other tab holds the store, so the edit is still on its way when the page goes.
  await other.evaluate(() => {
    indexedDB.open("sgs-studio").onsuccess = function () {
      const packs = this.result.transaction("packs", "readwrite").objectStore("packs");
      const hold = () => void (localStorage.getItem("release") || packs.count().addEventListener("success", hold));
      hold();
    };
  });
  await title(page).fill("三稿");
  await title(page).blur();
  await page.waitForFunction(() => sessionStorage.getItem("sgs.form.1") === "[]");
  await page.reload();
  await page.evaluate(() => localStorage.setItem("release", "yes"));
  await expect(title(page)).toHaveValue("三稿");
  await expect(title(other)).toHaveValue("三稿");

  // This tab's next edit goes unheard, so the two collide.
  await page.evaluate(() => Object.assign(BroadcastChannel.prototype, { postMessage() {} }));
  await title(page).fill("这边");
  await saved(page);
  await title(other).fill("那边");
  await expect(other.getByRole("alert")).toContainText("武将.sgs 的同一处在别处也被改动了");
  await expect(title(other)).toHaveValue("这边");
  await other.getByRole("link", { name: "对比" }).click();
  await expect(other.locator(".difference span.good")).toHaveText('称号 "那边"');
  await button(other, "恢复").click();
  await expect(title(page)).toHaveValue("那边");
  await expect(other.locator(".versions")).toContainText("恢复旧版本之前");
  const { versions, pictures } = await readDatabase(other);
  expect([versions.length > 2, pictures.length]).toEqual([true, 1]);

  await other.close();
  await page.getByRole("link", { name: "代码", exact: true }).click();
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.type("//");
  await page.reload();
  expect((await packFiles(page))["武将.sgs"]).toMatch(/\n\/\/$/);
  await page.getByRole("link", { name: "武将", exact: true }).click();
  await title(page).fill("崩溃前");
  await saved(page);
  void (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
  // Nor does it need the core to be opened again, copied, deleted or taken away.
  const after = await context.newPage();
  await after.route(/sgs_wasm_(writing_)?bg/, (route) => route.abort());
  await after.goto("./#/packs");
  expect(await packFiles(after)).toEqual({
    ...PACK,
    "武将.sgs": `${SOURCE.replace("初稿", "崩溃前")}//`,
    "图.png": PICTURE,
  });
  await button(after, "复制").click();
  await button(after.getByLabel("测试包", { exact: true }), "删除").click();
  await expect(after.locator(".pack-button")).toHaveText("测试包 副本");
  await button(after, "找回").click();
  await expect(after.locator(".shelf > li")).toHaveCount(2);

  // As a tab finds its notes when it is reloaded after a crash.
  await after.goto("icon.svg");
  await after.evaluate(() => sessionStorage.setItem("sgs.opening", sessionStorage.getItem("sgs.pack") ?? ""));
  await after.goto("./#/general");
  await expect(after.getByRole("heading", { name: "历史版本" })).toBeVisible();
});

test("a full or refused store is reported, and the work can still leave", async ({ page, context, baseURL }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await page.goto("./");
  await title(page).fill("无处可存");
  await title(page).blur();
  await page.waitForFunction(() => sessionStorage.getItem("sgs.form.1") === "[]");
  await expect(page.getByRole("alert")).toContainText("浏览器不允许保存");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  const zip = await downloaded(page, "下载压缩包");
  expect(Buffer.from(unzipSync(zip)["我的扩展/武将.sgs"] ?? []).toString()).toContain("无处可存");
  await page.close();

  const full = await context.newPage();
  const devtools = await context.newCDPSession(full);
  const origin = new URL(baseURL ?? "").origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await full.goto("./");
  await expect(full.getByRole("alert")).toContainText("存储空间满了");
  await expect(title(full)).toHaveValue("无处可存");
  await full.locator(".pack-button").click();
  await expect(full.locator("[data-saving]")).toHaveText("未保存");
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await button(full, "重试").click();
  expect((await packFiles(full))["武将.sgs"]).toContain("无处可存");
  await expect(full.getByRole("alert")).toHaveCount(0);
});

test("a database that a newer studio wrote is refused, and left as it is", async ({ page }) => {
  await writeDatabase(page, DATABASE, 2);
  await page.goto("./#/packs");
  await expect(page.getByRole("alert")).toContainText("新版工坊保存的");
  expect(await readDatabase(page)).toEqual(DATABASE);
});

test("a pack leaves as a zip, a bundle and a link, and files come in beside it", async ({ page }, info) => {
  await writeDatabase(page, DATABASE);
  await page.goto("./#/share");
  const original = await packFiles(page);
  expect(original).toEqual(filesOf(DATABASE.packs[0], DATABASE));
  expect(Object.keys(original).sort()).toEqual(["pack.toml", "图片/魏卒.png", "武将.sgs", "武将.snap"]);
  const zip = await savedAs(page, "下载压缩包", info.outputDir);
  const bundle = await savedAs(page, "下载打包文件", info.outputDir);
  for (const path of [zip, bundle]) expect(sgs("test", path)).toBe("1 passed, 0 failed\n");

  const link = await page.getByLabel("分享链接").inputValue();
  await page.goto(link.slice(0, -9));
  await told(page, "链接不完整");
  await page.goto(link.replace("v=1", "v=2"));
  await told(page, "新版工坊");
  const arrives = async (name: string, files: object): Promise<void> => {
    await expect(page.locator(".pack-button")).toHaveText(name);
    expect(await packFiles(page)).toEqual(files);
  };
  await page.goto(`${link}。`);
  await arrives("旧作 2", original);
  await page.goto(`./${stored("link.txt").toString().trim()}`);
  await arrives("旧作 3", original);
  await openFile(page, "pack.zip", stored("pack.zip"));
  await arrives("旧作 4", original);
  await openFile(page, "旧作.sgsb", readFileSync(bundle));
  await expect(page.locator(".pack-button")).toHaveText("旧作 5");
  expect((await packFiles(page))["武将.sgs"]).toBe(original["武将.sgs"]);

  const pupil = 'name = "学堂"\n[dependencies]\nstandard = {}\n"书房" = { path = "../书房" }\n';
  const both = {
    "稿\\书房\\pack.toml": strToU8(PACK["pack.toml"]),
    "稿\\书房\\武将.sgs": Buffer.from(`\ufeff${SOURCE.replaceAll("\n", "\r\n")}`, "utf16le"),
    "稿/学堂/pack.toml": strToU8(pupil),
    "稿/学堂/大图.png": PICTURE,
    "稿/学堂/运行.exe": PICTURE,
    "__MACOSX/稿/._a.sgs": PICTURE,
  };
  await openFile(page, "稿.zip", zipSync(both));
  await told(page, "没有收入：稿/学堂/运行.exe");
  const inside = { "书房/pack.toml": PACK["pack.toml"], "书房/武将.sgs": SOURCE, "大图.png": PICTURE };
  await arrives("学堂", { "pack.toml": pupil.replace("../", ""), ...inside });
  await page.getByRole("link", { name: "导出", exact: true }).click();
  await expect(page.locator(".takeaways")).toContainText("有 1 个图片或快照文件太大");

  await openFile(
    page,
    "新.zip",
    zipSync({ "pack.toml": strToU8('name = "新"\nedition = 2999\n'), "a.sgs": strToU8(SOURCE) }),
  );
  await expect(page.locator(".pack-button")).toHaveText("新");
  await page.getByRole("link", { name: "对战" }).click();
  await expect(page.getByRole("alert")).toContainText("更新版本的 sgs");

  await openFile(page, "坏.zip", zipSync({ "../a.sgs": PICTURE }));
  await told(page, "指向压缩包之外");
  const table = [
    "武将,势力,体力,技能名,描述",
    "酒客,蜀,3.0,贪杯,你可以将一张黑桃手牌当【酒】使用。",
    ",,,醉卧,结束阶段，你可以把月亮摘下来。",
    "合计,,3,,",
  ];
  await openFile(page, "设计.csv", table.join("\r\n"));
  await told(page, "起草了 2 个技能：1 个完整", "醉卧：未读懂");
  await expect(page.getByLabel("武将名")).toHaveValue("酒客");
  expect((await packFiles(page))["武将.sgs"]).toMatch(/^武将 酒客 \{ 势力 蜀 +体力 3 [^\n]*\n\n技能/);
  await expect(page.locator("section.skill")).toHaveCount(2);
  expect((await packFiles(page))["pack.toml"]).toMatch(/standard = \{\}\nmaneuver = \{\}\n$/);

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["晨读：准备阶段，你可以摸一张牌。"], "随笔.txt"));
    return transfer;
  });
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await told(page, "无名氏");
  await page.locator(".pack-button").click();
  await button(page.getByLabel("随笔"), "改名").click();
  await page.getByRole("dialog").getByLabel("名字").fill("定稿");
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await packFiles(page))["pack.toml"]).toContain('name = "定稿"');
  await page.getByLabel("旧作", { exact: true }).locator(".cover").click();
  await arrives("旧作", original);
  await page.locator(".pack-button").click();
  await page.locator(".versions").getByText("第一稿").click();
  await button(page, "恢复").click();
  await expect.poll(() => packFiles(page)).toEqual(filesOf(DATABASE.versions[0], DATABASE));
  await openFile(page, "game.sgsr", stored("game.sgsr"));
  await expect(page).toHaveURL(/#\/play/);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("it works offline under any path, and an update waits to be asked for", async ({ page }) => {
    const types: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
    Object.assign(types, { ".wasm": "application/wasm", ".svg": "image/svg+xml" });
    // The fonts are most of the site, and are stored like the rest.
    const [worker, fonts] = [readFileSync("dist/sw.js", "utf8"), /\{url:"[^"]+\.woff2",[^}]+\},/g];
    expect(worker).toMatch(fonts);
    let release = "";
    const server = createServer(({ url = "" }, response) => {
      const name = url.replace(/^\/a\/b\/|\?.*/g, "") || "index.html";
      response.setHeader("Content-Type", types[extname(name)] ?? "application/octet-stream");
      if (name === "host.html") response.end("<p>table");
      else if (!existsSync(join("dist", name))) response.writeHead(404).end();
      else response.end(name === "sw.js" ? worker.replace(fonts, "") + release : readFileSync(join("dist", name)));
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a/b/`;
    try {
      await page.goto(site + stored("link.txt").toString().trim());
      await page.getByRole("link", { name: "旧作" }).click();
      await expect(page.locator(".shelf > li")).toHaveCount(1);
      await expect(page.getByText("断网也能用")).toBeVisible();
      expect((await page.goto(`${site}host.html`))?.fromServiceWorker()).toBe(false);
      release = "\n// newer";
      await page.goto(site);
      await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
      await title(page).fill("更新前");
      await Promise.all([page.waitForEvent("load"), button(page, "现在更新").click()]);
    } finally {
      server.close();
      server.closeAllConnections();
    }
    await page.reload();
    await expect(title(page)).toHaveValue("更新前");
    await page.getByRole("link", { name: "导出", exact: true }).click();
    await expect(page.getByLabel("分享链接")).toHaveValue(/\/a\/b\/#\/open\?v=1/);
  });
});
