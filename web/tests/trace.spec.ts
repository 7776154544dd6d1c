// The page that `sgs trace --html` and `sgs replay --html` write, opened from disk.

import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { Folder } from "./command";
import { expect, lookOutFor, test } from "./studio";

const TITLE = "</title><b>x</b> & {{ title }}";
const TEXT = "</script><img src=x onerror=alert(1)>";
const COMMENT = "        // </script><script>document.title = 'run'</script><!--";
const HOSTILE = `general 刺头 { kingdom 魏  hp 4  male  skills 还手 }

skill 还手 {
    text "${TEXT}"
    may after damaged(self) if source exists {
${COMMENT}
        damage(self, source, 2)
    }
}

test "${TITLE}" {
    seat 甲 { hand 杀 }
    seat 乙: 刺头
    甲 uses 杀 on 乙
    乙 invokes 还手
    expect 甲.hp == 2
}
`;

async function open(page: Page, folder: Folder, name: string, step = ""): Promise<void> {
  await page.goto(pathToFileURL(join(folder.path, name)) + step);
  await page.locator(".stepper").waitFor();
}

function reading(page: Page) {
  return page.evaluate(() => {
    const all = (selector: string) => [...document.querySelectorAll(selector)];
    const texts = (selector: string) => all(selector).map((found) => found.textContent);
    const labels = (selector: string) => all(selector).map((found) => found.ariaLabel ?? "");
    return {
      counter: texts("output")[0],
      line: texts(".trace .now"),
      hp: labels(".seat-face:not(.dead)").map((label) => label.match(/-?\d+\/\d+/)?.[0]),
      hands: labels("[data-zone=hand] .playing-card"),
      processing: labels("[data-zone=processing] .playing-card"),
      stack: texts(".events li:not(.finished) span"),
      finished: texts(".events .finished span"),
      path: texts(".source-pane h2 small")[0],
      running: texts(".excerpt .now"),
    };
  });
}

test("the page steps through a resolution, and keeps text as text", async ({ page }) => {
  const folder = new Folder({ "a.sgs": HOSTILE, "b.sgs": HOSTILE.replace("甲.hp == 2", "甲.hp == 1") });
  expect(folder.run("trace a.sgs --test title --html a.html --lang en").status).toBe(0);
  await open(page, folder, "a.html");
  const after = async (key: string) => page.keyboard.press(key).then(() => reading(page));
  await expect(page).toHaveTitle(TITLE);
  await expect(page.locator("h1")).toHaveText(TITLE);
  const first = await reading(page);
  expect(first).toMatchObject({ running: ["    甲 uses 杀 on 乙"], hands: ["杀 ♠7"] });

  await page.locator(".trace li").last().click();
  const hit = await reading(page);
  const stack = ["甲's turn", "play phase", "甲 uses 杀 on 乙", "the effect of 杀 on 乙", "1 damage to 乙 from 甲"];
  stack.push("after damaged", "乙's 还手", "2 damage to 甲 from 乙");
  expect(hit).toMatchObject({ line: ["甲 takes 2 damage from 乙 (4→2)"], hp: ["2/4", "3/4"], stack });
  expect(hit).toMatchObject({ running: ["        damage(self, source, 2)"], path: "a.sgs:7" });
  expect(await page.locator(".excerpt li").nth(3).textContent()).toBe(COMMENT);
  await page.getByRole("button", { name: "还手", exact: true }).click();
  await expect(page.getByRole("tooltip")).toHaveText(`还手${TEXT}`);
  await expect(page.locator("img, h1 b, #page script")).toHaveCount(0);

  await page.getByRole("button", { name: "Forward" }).click();
  expect(await reading(page)).toMatchObject({ stack: stack.slice(0, 3), finished: stack.slice(3) });
  expect(await after("ArrowLeft")).toEqual(hit);
  await page.locator("[data-kind=targeting]").click();
  expect((await reading(page)).path).toMatch(/^standard\/basic\.sgs:/);
  expect(await after("ArrowUp")).toMatchObject({ line: ["乙 invokes 还手"], hp: ["4/4", "3/4"] });
  await page.getByRole("button", { name: "Last step" }).click();
  expect(await reading(page)).toMatchObject({ stack: stack.slice(0, 2), processing: [] });
  await page.getByRole("slider").fill("0");
  expect(await reading(page)).toEqual(first);
  expect(await after("ArrowDown")).toMatchObject({ line: ["甲 uses 杀[♠7] on 乙"], processing: ["杀 ♠7"] });
  const played = await lookOutFor(page, ".trace .now", "乙 takes 1 damage");
  await page.keyboard.press("Space");
  await played();

  expect(folder.run("trace b.sgs --test title --html b.html --lang zh").status).toBe(1);
  await open(page, folder, "b.html", `#${Number.parseInt(hit.counter ?? "", 10)}`);
  expect((await reading(page)).stack[5]).toBe("受到伤害后");
  await expect(page.getByRole("heading", { name: "结算过程" })).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("b.sgs:16");
});

test("a whole game makes a small page that is the same from either end", async ({ page }) => {
  const folder = new Folder({});
  const requests = [
    { op: "new", seed: 3, packs: ["all"], seats: [{ seat: 1 }], bots: ["random"] },
    ...Array(400).fill({ op: "answer", answer: 0 }),
    { op: "save", file: "a.sgsr" },
    { op: "view", seat: 1 },
  ];
  const replies = folder.run("serve", requests.map((request) => `${JSON.stringify(request)}\n`).join("")).stdout;
  const { players } = JSON.parse(replies.trim().split("\n").at(-1) ?? "");
  expect(folder.run("replay a.sgsr --html a.html --lang zh").status).toBe(0);
  await open(page, folder, "a.html");
  const after = async (key: string) => page.keyboard.press(key).then(() => reading(page));
  const slid = async () =>
    page
      .getByRole("slider")
      .fill("200")
      .then(() => reading(page));
  const [first, early, last, again] = [await reading(page), await slid(), await after("End"), await slid()];
  expect(again).toEqual(early);
  expect((await after("PageDown")).line[0]).toMatch(/的回合$/);
  expect(await after("Home")).toEqual(first);
  const living = players.filter((player: { alive: boolean }) => player.alive);
  expect(last.hp).toEqual(living.map(({ hp, max_hp }: Record<string, number>) => `${hp}/${max_hp}`));

  const steps = Number.parseInt(last.counter ?? "", 10);
  expect(steps).toBeGreaterThan(300);
  expect(statSync(join(folder.path, "a.html")).size).toBeLessThan(150_000 + 150 * steps);
});
