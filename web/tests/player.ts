// A player for the tests of the table. It runs in the page, since a round trip for each tap would take minutes.

import type { Page } from "@playwright/test";

export interface Played {
  questions: number;
  /** Each kind of answer that was offered. */
  met: string[];
}

/**
 * Answers at random until the game is over, or it has answered `most` questions. It throws at any question that has an
 * answer with no button, or with one that a finger or the keyboard could not reach.
 */
export function playOn(page: Page, most = Number.POSITIVE_INFINITY): Promise<Played> {
  return page.evaluate(async (most) => {
    const find = (selector: string) => document.querySelector<HTMLElement>(selector);
    const drawn = () => new Promise((resolve) => setTimeout(resolve));
    const progress = () => find(".play-screen")?.dataset.answered;
    const until = async (holds: () => unknown): Promise<void> => {
      while (!holds()) await new Promise((resolve) => setTimeout(resolve, 4));
    };
    const reach = async (answer: number, tries = 30): Promise<HTMLElement> => {
      if (!find(`[data-answer="${answer}"]`)) {
        find(`[data-answers~="${answer}"]`)?.click();
        await drawn();
      }
      const button = find(`button[data-answer="${answer}"][data-choosable]:enabled`);
      button?.scrollIntoView({ block: "nearest", inline: "nearest" });
      const box = button?.getBoundingClientRect();
      // Cards overlap, so it is their left edge that shows.
      const touched = box && document.elementFromPoint(box.left + 12, box.top + Math.min(box.height / 2, 30));
      if (button?.contains(touched ?? null)) return button;
      // The table is laid out again when it has been measured, which takes a frame or more.
      if (tries > 0) return new Promise(requestAnimationFrame).then(() => reach(answer, tries - 1));
      throw new Error(`Answer ${answer} of "${find(".asked")?.textContent}" is ${button ? "covered" : "missing"}.`);
    };

    let [questions, dice] = [0, 1];
    const met = new Set<string>();
    for (;;) {
      await until(() => find("[data-asking], .result, [role=alert]"));
      const table = find("[data-asking]");
      if (!table || questions >= most) return { questions, met: [...met].sort() };
      const [kinds, before] = [table.dataset.offered?.split(" ") ?? [], progress()];
      const count = kinds.length;
      for (let answer = 0; answer < count; answer++) await reach(answer);
      dice = (dice * 48271) % 2147483647;
      const button = await reach(dice % count);
      for (const kind of kinds) met.add(kind);
      button.click();
      await drawn();
      find(".confirm:enabled")?.click();
      await until(() => progress() !== before || find("[role=alert]"));
      questions += 1;
    }
  }, most);
}

/** Every game of this page gets the same seed, and the bots do not pause. */
export async function fixChance(page: Page, seed: number, speed = "instant"): Promise<void> {
  await page.addInitScript(
    ({ seed, speed }) => {
      const random = crypto.getRandomValues.bind(crypto);
      crypto.getRandomValues = (array) => (array instanceof Uint32Array ? array.fill(seed) : random(array));
      localStorage.setItem("sgs.speed", speed);
    },
    { seed, speed },
  );
}
