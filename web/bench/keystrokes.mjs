// How long diagnostics take to follow a keystroke, in Chromium: `node bench/keystrokes.mjs`, after `scripts/build`.
//
// It types a skill at the end of a new pack's file, and of a long file. Each time runs from the key's `keydown` to the
// frame that shows the diagnostics of the text with that key in it. A key comes every 150 ms, whether or not the last
// has been answered, so colours, completion and the check of the whole pack all get in the way as they would.

import { readFileSync } from "node:fs";
import { withSite } from "./site.mjs";

const KEY_INTERVAL = 150;
/** The editor closes the brackets. */
const SKILL = `技能 夜读 {
描述 "结束阶段，若你已受伤，你可以弃置一张手牌，然后摸两张牌。"
结束阶段开始时(自己) 若 自己.已受伤 可以 {
代价 弃置(自己, 1张手牌)
摸牌(自己, 2)`;
const LONG_FILE = readFileSync(new URL("../../cards/fame2011/generals.sgs", import.meta.url), "utf8");

/** Goes before the worker's own script, so that it hears of each job first. */
const WORKER_CLOCK = `{
  let job, start;
  const post = postMessage;
  addEventListener("message", ({ data }) => ([job, start] = [data.argumentList?.[2]?.value, performance.now()]));
  globalThis.postMessage = (...message) => {
    if (job === "problems_in_file") (globalThis.checks ??= []).push(performance.now() - start);
    post(...message);
  };
}`;

/** Runs in the page. */
function watchKeys() {
  const editor = /** @type {HTMLElement} */ (document.querySelector(".code-editor"));
  /** @type {[number[], number[]]} */
  const [times, waiting] = [[], []];
  const answer = () => {
    const keys = editor.dataset.checked === "true" ? waiting.splice(0) : [];
    requestAnimationFrame(() => times.push(...keys.map((pressed) => performance.now() - pressed)));
  };
  const lengthNow = () => editor.querySelector(".cm-content")?.textContent?.length;
  let [pressed, length] = [0, lengthNow()];
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => {
    // A key that only steps over a bracket changes nothing, and is not counted.
    if (pressed && lengthNow() !== length) waiting.push(pressed);
    if (lengthNow() !== length) [pressed, length] = [0, lengthNow()];
  }).observe(editor, { childList: true, characterData: true, subtree: true });
  new MutationObserver(answer).observe(editor, { attributeFilter: ["data-checked"] });
  Object.assign(globalThis, { times });
}

/** @param {number[]} times */
function summary(times) {
  const sorted = times.toSorted((a, b) => a - b);
  /** @param {number} share */
  const at = (share) => `${sorted[Math.round(share * (sorted.length - 1))]?.toFixed(0)} ms`;
  return `median ${at(0.5)}, 95% within ${at(0.95)}, slowest ${at(1)} (${times.length} times)`;
}

/** @type {(page: import("@playwright/test").Page, title: string) => Promise<void>} */
async function measure(page, title) {
  const isChecked = page.locator(".code-editor[data-checked=true]");
  const browser = await page.context().newCDPSession(page);
  await page.locator(".cm-content").press("Control+End");
  await isChecked.waitFor();
  await page.waitForTimeout(3000);
  for (const worker of page.workers()) await worker.evaluate("globalThis.checks = []");
  await page.evaluate(watchKeys);
  for (const text of SKILL) {
    // Playwright's keyboard has no key for a Chinese character. Enter alone might accept a completion.
    const key =
      text === "\n"
        ? page.keyboard.press("Shift+Enter")
        : browser.send("Input.dispatchKeyEvent", { type: "keyDown", text });
    await Promise.all([key, new Promise((resolve) => setTimeout(resolve, KEY_INTERVAL))]);
  }
  await isChecked.waitFor();
  await page.waitForTimeout(1500);
  const inWorkers = await Promise.all(page.workers().map((worker) => worker.evaluate("globalThis.checks")));
  const problems = await page.locator(".code-problems li").allTextContents();
  if (problems.length > 0) throw new Error(`The skill was not typed as it should be: ${problems}`);
  console.log(title);
  console.log(`  keystroke to diagnostics: ${summary(await page.evaluate("times"))}`);
  console.log(`  the worker's own time:    ${summary(/** @type {number[]} */ (inWorkers.flat()))}`);
}

await withSite(async (newPage) => {
  for (const isLong of [false, true]) {
    const page = await newPage();
    await page.route("**/worker-*.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: WORKER_CLOCK + (await response.text()) });
    });
    if (isLong) {
      await page.goto("./#/code?file=pack.toml");
      await page.locator(".cm-content").press("Control+End");
      await page.keyboard.insertText("\nmaneuver = {}\n");
    }
    await page.goto("./#/code?file=武将.sgs");
    await page.locator(".tok-function").first().waitFor();
    await page.locator(".cm-content").press("Control+End");
    if (isLong) await page.keyboard.insertText(LONG_FILE);
    await measure(
      page,
      isLong
        ? `A file of ${LONG_FILE.match(/\bskill \S+ \{/g)?.length} skills and their tests, ${LONG_FILE.split("\n").length} lines`
        : "A new pack",
    );
    await page.close();
  }
});
