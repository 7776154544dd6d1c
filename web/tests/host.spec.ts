// A real `sgs host`, behind a proxy that puts it under a path and can cut a browser off.

import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Browser, Page } from "@playwright/test";
import { announced, SGS } from "./command";
import { button, expect, lookOutFor, test } from "./studio";

const PACK = `
general 拳师 { kingdom 群  hp 2  male  art "拳师.svg" }
general 学徒 { kingdom 蜀  hp 2  male }
general 路人 { kingdom 魏  hp 2  female }
role 胜者

mode 擂台 {
    text "擂台。最后站着的人获胜。"
    players 3
    packs standard
    sides 胜者
    deck {
        杀 ♠A ♠2 ♠3 ♠4 ♠5 ♠6 ♠7 ♠8 ♠9 ♠10 ♠J ♠Q ♠K ♣A ♣2 ♣3 ♣4 ♣5 ♣6 ♣7 ♣8 ♣9 ♣10 ♣J ♣Q ♣K
        闪 ♦2
    }
    draft {
        for who in players where not general exists {
            who picks chosen: [学徒, 路人]
            who.所选 = chosen
        }
        for who in players { set_general(who, who.所选 ?? 路人) }
    }
    deal { deal_hands(2) }
    play { play_rounds() }
    after death(anyone) if players.count == 1 { win(胜者, players) }
}
secret memory 所选: general?
`;

class Host {
  readonly folder = mkdtempSync(join(tmpdir(), "sgs-host-"));
  readonly sockets: Socket[] = [];
  url = "";
  private process?: ChildProcess;
  private port = 0;
  private readonly proxy = createServer((incoming, reply) => {
    const [{ method, headers }, path] = [incoming, incoming.url?.replace(/^\/sgs/, "")];
    const passed = request({ host: "127.0.0.1", port: this.port, method, headers, path, agent: false }, (answer) =>
      answer.pipe(reply.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    incoming.pipe(passed.on("error", () => reply.destroy()));
  }).on("upgrade", (incoming, socket: Socket) => {
    const onward = connect(this.port, "127.0.0.1");
    const headers = Object.entries(incoming.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${incoming.url?.replace(/^\/sgs/, "")} HTTP/1.1\r\n${headers.join("")}\r\n`);
    for (const [from, to] of [[socket, onward] as const, [onward, socket] as const]) {
      from
        .on("error", () => {})
        .on("close", () => to.destroy())
        .pipe(to);
    }
    this.sockets.push(socket);
  });

  async open(): Promise<void> {
    mkdirSync(join(this.folder, "pack"));
    const art =
      '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="5"><path d="M0 0h4v5H0z" fill="teal"/></svg>';
    const manifest = 'name = "ring"\nversion = "1.0.0"\nedition = 2026\n[dependencies]\nstandard = {}\n';
    for (const [name, text] of Object.entries({ "ring.sgs": PACK, "拳师.svg": art, "pack.toml": manifest })) {
      writeFileSync(join(this.folder, "pack", name), text);
    }
    await once(this.proxy.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.proxy.address() as AddressInfo).port}/sgs/`;
    await this.start();
  }

  /** Gives how many games it resumes. */
  async start(): Promise<number> {
    const flags = ["--port", "0", "--url", this.url, "--page", resolve("dist"), "--format", "json"];
    const child = spawn(SGS, ["host", "pack", ...flags], { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    this.process = child;
    const { address, resumed } = JSON.parse(await announced(child, /^\{.*\}(?=\n)/s));
    this.port = Number(address.split(":")[1]);
    return resumed;
  }

  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  async close(): Promise<void> {
    await this.kill();
    this.proxy.close().closeAllConnections();
    rmSync(this.folder, { recursive: true });
  }
}

const host = new Host();
const faults: string[] = [];

test.beforeAll(() => host.open());
test.afterAll(() => host.close());

async function come(browser: Browser, url: string, name: string, isPhone: boolean): Promise<Page> {
  const page = await browser.newPage(isPhone ? { viewport: { width: 390, height: 760 }, hasTouch: true } : {});
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (sent) =>
    faults.push(...[sent.url()].filter((it) => !it.startsWith(host.url) || it.includes("wasm"))),
  );
  await page.goto(url);
  await page.getByLabel("你的名字").fill(name);
  await page.keyboard.press("Enter");
  return page;
}

function press(page: Page, name: string | RegExp): Promise<void> {
  return button(page, name).click();
}

/** From now until it is reloaded or the game is over, the page taps the first thing on offer, unless it shows `except`. */
function keepTapping(page: Page, except = ".result"): Promise<void> {
  return page.evaluate((except) => {
    const first = (selector: string) => document.querySelector<HTMLElement>(selector);
    const timer = setInterval(() => {
      const offer =
        first(":is(.hand > :not(.picked), .spot:not(.picked)) [data-choosable]") ?? first(".prompt [data-choosable]");
      if (first(except)) clearInterval(timer);
      else (first(".confirm:enabled") ?? offer)?.click();
    }, 50);
  }, except);
}

test("friends play a whole game, through a lost connection, a reload and a killed host", async ({ browser }) => {
  const author = await come(browser, host.url, "作者", false);
  await author.getByRole("link", { name: "开一桌" }).click();
  await press(author, /^擂台/);
  await author.getByLabel("让一个座位必定拿到这名武将").selectOption({ label: "拳师" });
  for (const choice of ["600秒", "2秒", "不等待"]) await press(author, choice);
  await press(author, "创建房间");
  const link = await author.getByLabel("房间的链接").inputValue();
  expect(link).toBe(author.url());
  await expect(author.getByAltText("房间的二维码")).not.toHaveJSProperty("naturalWidth", 0);

  const friend = await come(browser, link, "<b>朋友</b>", true);
  await friend.getByLabel("说点什么").fill("<img src=x onerror=alert(1)>");
  await press(friend, "发送");
  await expect(author.getByRole("log")).toHaveText("<b>朋友</b><img src=x onerror=alert(1)>");
  await expect(friend.getByRole("button", { name: "开始" })).toHaveCount(0);
  await press(author, "开始");

  const watcher = await come(browser, host.url, "看客", false);
  await watcher.getByRole("link", { name: /作者的房间.*对局中/ }).click();
  await friend.getByRole("button", { name: "学徒" }).click();
  await press(friend, "确定");
  await expect(watcher.locator('[data-seat="2"] .seat-face')).toHaveAccessibleName(/^学徒/);
  await expect(friend.locator('[data-seat="1"] img')).not.toHaveJSProperty("naturalWidth", 0);
  await expect(author.locator('[data-asking="act"] .hand')).toContainText("杀");
  await expect(watcher.locator(".hand > *")).toHaveCount(4);
  await expect(watcher.locator(".hand")).not.toContainText("杀");
  await expect(watcher.getByRole("timer")).toBeVisible();

  await press(friend, "标记");
  await friend.getByLabel("哪里不对").fill("怎么他先手");
  const flagged = await lookOutFor(friend, ".notices", "已标记");
  await press(friend, "标记这一刻");
  await flagged();

  for (const socket of host.sockets) socket.destroy();
  await Promise.all([keepTapping(author), keepTapping(friend, '[data-asking="act"]')]);
  await expect(friend.locator('[data-asking="act"]')).toBeVisible();
  const hand = await friend.locator(".hand").innerText();
  await friend.reload();
  await expect(friend.locator('[data-asking="act"] .hand')).toHaveText(hand, { useInnerText: true });

  await host.kill();
  await expect(friend.getByRole("alert")).toContainText("正在重连");
  // This answer waits in the page, and is too old for the next host.
  await press(friend, "结束出牌");
  writeFileSync(join(host.folder, "pack", "ring.sgs"), PACK.replaceAll("hp 2", "hp 5"));
  expect(await host.start()).toBe(1);
  await expect(friend.locator('[data-asking="act"] .hand')).toHaveText(hand, { useInnerText: true });
  writeFileSync(join(host.folder, "pack", "ring.sgs"), PACK);

  await keepTapping(friend);
  await expect(watcher.locator(".result")).toContainText("胜者获胜");
  await press(friend, /1 处标记/);
  await expect(friend.locator(".archives")).toContainText("怎么他先手");
  const [download] = await Promise.all([friend.waitForEvent("download"), friend.getByText("下载录像").click()]);
  await download.saveAs(join(host.folder, "game.sgsr"));
  const games = join(host.folder, ".sgs-host", "games");
  copyFileSync(join(games, `${readdirSync(games)[0]}`, "flag-1.sgs"), join(host.folder, "pack", "flag.sgs"));
  const run = (...words: string[]) =>
    JSON.parse(String(spawnSync(SGS, [...words, "--format", "json"], { cwd: host.folder }).stdout));
  expect(run("replay", "game.sgsr")).toMatchObject({
    status: "won",
    playable: true,
    seed: expect.stringMatching(/^\w{64}$/),
  });
  expect(run("test", "pack")).toMatchObject({ passed: 1, failed: 0 });

  await press(author, "再来一局");
  await expect(friend.getByRole("button", { name: "学徒" }).first()).toContainText("5体力");
  expect(faults).toEqual([]);
});
