import { crc32 } from "node:zlib";
import type { Locator, Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { button, downloaded, expect, lookOutFor, openStudio, packFiles, test } from "./studio";

const MANIFEST = 'name = "mine"\nlanguage = "zh"\n\n[dependencies]\nstandard = {}\n';
const SKILL = `技能 夜读 {
    描述 "结束阶段，你可以摸两张牌。"
    结束阶段开始时(自己) 可以 { 摸牌(自己, 2) }
}
`;
const SOURCE = `武将 文士 { 势力 蜀  体力 3/4  男性  技能 夜读 }\n\n${SKILL}`;
const CUT_OUT =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88"><path d="M50 30h13v9H50z" fill="#0f0"/></svg>';

function part(page: Page, name: string): Locator {
  return page.locator(`.art-editor [data-part=${name}]`);
}

function expectLooks(page: Page) {
  return expect.poll(async () => (await packFiles(page))["pictures.toml"]);
}

function choose(page: Page, name: string, content: string | Buffer): Promise<void> {
  return page
    .locator(".art-editor input[type=file]")
    .setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

/** Drops an SVG on the card, or pastes one. */
function hand(page: Page, how: "drop" | "paste", svg: string): Promise<void> {
  return page.locator(".art-editor").evaluate(
    (editor, [how, svg]) => {
      const data = new DataTransfer();
      data.items.add(new File([svg], "人.svg", { type: "image/svg+xml" }));
      const event = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      editor.dispatchEvent(how === "drop" ? new DragEvent(how, event) : new ClipboardEvent(how, event));
    },
    [how, svg] as const,
  );
}

/** As a phone stores it: on its side, with Exif data that says so. Upright, its top is red and its bottom blue. */
async function photograph(page: Page): Promise<Buffer> {
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 4000, height: 3000 });
    for (const [x, colour] of [
      [0, "#f00"],
      [2000, "#00f"],
    ] as const) {
      Object.assign(canvas.getContext("2d") ?? {}, { fillStyle: colour });
      canvas.getContext("2d")?.fillRect(x, 0, 2000, 3000);
    }
    return canvas.toDataURL("image/jpeg");
  });
  const jpeg = Buffer.from(url.slice(url.indexOf(",")), "base64");
  const exif = Buffer.from("ffe1002245786966000049492a0008000000010012010300010000000600000000000000", "hex");
  return Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]);
}

/** Its size, and which of red, green and blue each point is, given in millimetres of a card. */
function inspect(page: Page, picture: Uint8Array, points: [number, number][] = []): Promise<string> {
  return page.evaluate(
    async ([data, points]) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]));
      const [context, scale] = [new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d"), bitmap.width / 63];
      context?.drawImage(bitmap, 0, 0);
      const colours = points.map(([x, y]) => {
        const [red = 0, green = 0, blue = 0, alpha] = context?.getImageData(x * scale, y * scale, 1, 1).data ?? [];
        return alpha ? (["red", "green", "blue"][[red, green, blue].findIndex((it) => it > 240)] ?? "other") : "clear";
      });
      return [`${bitmap.width}×${bitmap.height}`, ...colours].join(" ");
    },
    [Buffer.from(picture).toString("base64"), points] as const,
  );
}

test("a card follows the form, takes a photograph, a figure and a frame, and keeps them through a rename", async ({
  page,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": SOURCE });
  const card = page.locator(".art-editor .card-face");
  await expect(card).toContainText("结束阶段，你可以摸两张牌。");
  await expect(part(page, "hp")).toHaveCount(3);
  await expect(part(page, "lost")).toHaveCount(1);
  await expect(card.locator("text", { hasText: "文士" }).first()).toHaveAttribute("font-family", /^'Ma Shan Zheng'/);
  expect(fetched.filter((url) => url.endsWith(".woff2")).length).toBeLessThan(10);
  expect(fetched.filter((url) => url.includes("sgs_wasm_render_bg"))).toEqual([]);

  await choose(page, "笔记.png", "not a picture");
  await expect(page.locator(".notices")).toContainText("笔记.png 不是 PNG");
  const photo = await photograph(page);
  await choose(page, "IMG_0001.JPG", photo);
  await expect(part(page, "art")).toHaveCount(1);
  const files = await packFiles(page);
  const path = /插画 "(.*?)"/.exec(String(files["武将.sgs"]))?.[1] ?? "";
  expect(
    await inspect(page, files[path] as Uint8Array, [
      [30, 5],
      [30, 80],
    ]),
  ).toBe("1169×1559 red blue");

  const easel = page.getByRole("application");
  const box = await easel.boundingBox();
  if (!box) throw new Error("the card is not shown");
  await easel.hover();
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2 - (box.width * 10) / 63, { steps: 4 });
  await page.mouse.up();
  await expectLooks(page).toMatch(
    /^version = 1\n\n\[generals."文士"\]\nx = -?0(\.\d+)?\ny = -(10|9\.[89]|10\.[01])\d*\nzoom = 1\n$/,
  );
  for (const key of ["0", "Shift+ArrowUp", "Shift+ArrowUp", "+"]) await easel.press(key);
  await expectLooks(page).toContain("x = 0\ny = -10.5\nzoom = 1.05\n");
  await expect(page.getByRole("slider", { name: "缩放" })).toHaveAttribute("aria-valuetext", "105%");

  await button(page, "出框").click();
  await choose(page, "人.jpg", photo);
  await expect(page.locator(".notices")).toContainText("没有透明的部分");
  await hand(page, "drop", CUT_OUT);
  await expect(part(page, "figure")).toHaveCount(1);
  // The art has moved up, and the figure with it, out over the border.
  const points: [number, number][] = [
    [30, 30],
    [30, 38],
    [62, 23],
  ];
  expect(await inspect(page, await downloaded(page, "保存图片"), points)).toBe("744×1039 red blue green");

  await button(page, "边框").click();
  const template = await downloaded(page, "PNG 模板");
  expect(
    await inspect(page, template, [
      [30, 40],
      [1, 60],
    ]),
  ).toBe("744×1039 clear other");
  await page.getByLabel("国战牌面").check();
  await expect(part(page, "fish")).toHaveCount(4);
  await page.getByLabel("用于").selectOption("kingdom");
  await choose(page, "框.png", template);
  await expect(part(page, "frame")).toHaveCount(1);
  await expect(part(page, "border")).toHaveCount(0);

  // The brush font lacks 彧, so the whole name is in the next.
  await page.getByLabel("武将名").fill("荀彧");
  await expect(card.locator("text", { hasText: "荀彧" }).first()).toHaveAttribute("font-family", /^'LXGW WenKai'/);
  await expectLooks(page).toMatch(
    /\[generals."荀彧"\]\nx = 0\ny = -10.5\n.*\nfigure = .*\nhegemony = true\n\n\[kingdoms."蜀"\]\nframe/,
  );
  await expect(part(page, "figure")).toHaveCount(1);

  await button(page, "插画").click();
  await button(page, "移除图片").click();
  await expect(part(page, "art")).toHaveCount(0);
  await expect.poll(async () => path in (await packFiles(page))).toBe(false);
  expect((await packFiles(page))["武将.sgs"]).toBe(SOURCE.replace("文士", "荀彧"));
  await hand(page, "paste", CUT_OUT);
  await expect(part(page, "art")).toHaveCount(1);

  await page.getByRole("link", { name: "导出", exact: true }).click();
  expect(Object.keys(unzipSync(await downloaded(page, "下载压缩包"))).join()).toContain("pictures.toml");
});

test("broken code, a missing picture, a newer file and a dead worker each leave a card", async ({ page }) => {
  const source = SOURCE.replace("男性", '男性  称号 "<b>&"  插画 "无.png"').replace("摸牌(自己, 2)", "摸排(自己,, ");
  await page.route("**/sgs_wasm_layout_bg*", (route) => route.abort(), { times: 1 });
  await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": source, "pictures.toml": "version = 2\n" });
  const editor = page.locator(".art-editor");
  await expect(editor).toContainText("绘图模块没有下载下来");
  await editor.getByRole("button", { name: "重试" }).click();
  for (const words of ["结束阶段，你可以摸两张牌。", "<b>&"])
    await expect(editor.getByRole("img")).toContainText(words);
  for (const words of ["找不到图片 无.png", "不认识第 2 版的 pictures.toml"]) await expect(editor).toContainText(words);

  await button(page, "边框").click();
  await page.getByLabel("国战牌面").click();
  await expect(page.locator(".notices")).toContainText("不认识第 2 版");
  await expect(page.getByLabel("国战牌面")).not.toBeChecked();

  const drawing = page.workers().find((worker) => worker.url().includes("layout"));
  expect(drawing).toBeDefined();
  // It may be gone before it has answered.
  await drawing?.evaluate(() => reportError(new Error("gone"))).catch(() => {});
  await expect.poll(() => page.workers()).not.toContain(drawing);
  await page.getByLabel("称号").fill("馬謖之師");
  await expect(editor.locator("text", { hasText: "馬謖之師" }).first()).toHaveAttribute(
    "font-family",
    /^'Noto Sans TC Thin'/,
  );
});

test("every card comes as a PNG, and the sheets as A4 pages", async ({ page }) => {
  const deck = "deck {\n    杀 ♠7 ♠7 ♠7\n}\n";
  await openStudio(page, { "pack.toml": MANIFEST, "武将.sgs": `${SOURCE}\n${deck}` }, "#/share");
  await expect(page.locator(".pictures-panel .card-face svg")).toHaveCount(2);
  const stopped = await lookOutFor(page, "button", "停止", "click");
  await button(page, "打印页 PNG").click();
  await stopped();
  await expect(page.getByRole("progressbar")).toHaveCount(0);

  const cards = unzipSync(await downloaded(page, "全部卡图（2 张 PNG）"));
  expect(Object.keys(cards)).toEqual(["mine/generals/文士.png", "mine/cards/杀-spade-7.png"]);
  expect(new Set(Object.values(cards).map((png) => crc32(png))).size).toBe(2);
  for (const png of Object.values(cards)) expect(await inspect(page, png)).toBe("744×1039");

  const pdf = (await downloaded(page, "打印用 PDF（1 页 A4）")).toString("latin1");
  for (const words of ["/MediaBox [0 0 595.276 841.89]", "/Width 2480 /Height 3508"]) expect(pdf).toContain(words);
  const offsets = [...pdf.slice(Number(/startxref\n(\d+)/.exec(pdf)?.[1])).matchAll(/(\d{10}) 00000 n/g)];
  expect(offsets.map(([, at]) => pdf.slice(Number(at), Number(at) + 7))).toEqual(
    [1, 2, 3, 4, 5].map((n) => `${n} 0 obj`),
  );
});
