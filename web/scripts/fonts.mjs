// Turns the style sheet of a sliced font into an index of its files. `slices:PACKAGE/SHEET` imports it.
//
// The ranges are given as steps from one end to the next, which makes a download a third of the sheet's size.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const PREFIX = "slices:";
/** No card has these alphabets. */
const UNWANTED = /cyrillic|vietnamese|-tc-latin/;

/** @param {string} ranges */
function stepsOf(ranges) {
  const ends = [...ranges.matchAll(/U\+(\w+)(?:-(\w+))?/gi)].flatMap(([, first = "", last = first]) => [first, last]);
  return ends.map((end) => Number.parseInt(end, 16)).map((code, at, codes) => code - (codes[at - 1] ?? 0));
}

/** @returns {import("vite").Plugin} */
export function fonts() {
  return {
    name: "fonts",
    enforce: "pre",
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : undefined),
    load(id) {
      if (!id.startsWith(`\0${PREFIX}`)) return;
      const sheet = createRequire(import.meta.url).resolve(`${id.slice(1 + PREFIX.length)}.css`);
      const faces = [...readFileSync(sheet, "utf8").matchAll(/(files\/[\w-]+\.woff2)[^}]*?unicode-range:([^;}]+)/g)];
      const wanted = faces.filter(([, file = ""]) => !UNWANTED.test(file));
      const imports = wanted.map(
        ([, file = ""], at) => `import url${at} from ${JSON.stringify(`${join(dirname(sheet), file)}?url&no-inline`)};`,
      );
      const slices = wanted.map(([, , ranges = ""], at) => `[url${at}, [${stepsOf(ranges)}]]`);
      return { code: `${imports.join("\n")}\nexport default [${slices}];`, moduleType: "js" };
    },
  };
}
