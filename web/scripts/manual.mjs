// Turns a page of `docs` into what the studio shows. `page.md?manual` imports it.

import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import Slugger from "github-slugger";
import { Marked, Renderer } from "marked";

/** @typedef {import("../src/studio/library/pages").Page} Page */

export const DOCS = fileURLToPath(new URL("../../docs", import.meta.url));

/** The blocks that are source in our language. */
const SOURCE = /^(sgs|recipe)\b/;

/**
 * `links` are the files and anchors that it points to. Each of `pictures` stands in the HTML as `picture:N`.
 * @param {string} file
 * @returns {{ page: Page, links: { file: string, anchor: string }[], pictures: string[] }}
 */
export function readPage(file) {
  /** @type {ReturnType<typeof readPage>} */
  const read = { page: { title: "", headings: [], blocks: [] }, links: [], pictures: [] };
  const slugger = new Slugger();
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const [anchor, plain] = [slugger.slug(text), text.replaceAll("`", "")];
        if (depth === 1) read.page.title = plain;
        else read.page.headings.push({ depth, anchor, text: plain });
        return `<h${depth} data-anchor="${anchor}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      link({ href, tokens }) {
        const words = this.parser.parseInline(tokens);
        if (/^https?:/.test(href)) return `<a href="${encodeURI(href)}" target="_blank" rel="noreferrer">${words}</a>`;
        const [path = "", anchor = ""] = href.split("#");
        const target = path ? resolve(dirname(file), path) : file;
        read.links.push({ file: target, anchor });
        const [, chinese, page] = /^(zh[\\/])?([\w-]+)\.md$/.exec(relative(DOCS, target)) ?? [];
        // The rest of the checkout is not on the site.
        if (!page) return words;
        const isOnlyOne = !chinese && !existsSync(join(DOCS, "zh", `${page}.md`));
        const params = { page, ...(!isOnlyOne && { in: chinese ? "zh" : "en" }), ...(anchor && { at: anchor }) };
        return `<a href="#/library?${`${new URLSearchParams(params)}`.replaceAll("&", "&amp;")}">${words}</a>`;
      },
      image(image) {
        const href = `picture:${read.pictures.push(resolve(dirname(file), image.href)) - 1}`;
        return Renderer.prototype.image.call(this, { ...image, href }).replace("<img", '<img loading="lazy"');
      },
      // Chinese has no space where a line is broken.
      text(token) {
        return Renderer.prototype.text.call(this, token).replaceAll(/(?<=[，。；：])\n/g, "");
      },
      // Our only HTML is comments, and anything else in angle brackets is meant as text.
      html: ({ text }) => (text.startsWith("<!--") ? "" : text.replaceAll("<", "&lt;")),
      table(table) {
        // A phone shows a row of prose as a card, with each cell under its column's name.
        const cell = (/** @type {import("marked").Tokens.TableCell} */ { tokens }) => this.parser.parseInline(tokens);
        const labels = table.header.map(({ text }) => text.replaceAll(/[`"]/g, ""));
        const rows = table.rows.map((row) => row.map((one, at) => `<td data-label="${labels[at]}">${cell(one)}</td>`));
        const isFigures = table.rows.every((row) => row.slice(1).every(({ text }) => text.length < 8));
        const kind = isFigures ? "figures" : labels.length > 2 ? "prose labelled" : "prose";
        const head = table.header.map((one) => `<th>${cell(one)}</th>`).join("");
        const body = rows.map((row) => `<tr>${row.join("")}</tr>`).join("");
        return `<div class="rows ${kind}"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
      },
    },
  });
  const { blocks } = read.page;
  for (const token of marked.lexer(readFileSync(file, "utf8"))) {
    const last = blocks.at(-1);
    if (token.type === "code") blocks.push({ code: token.text, isSource: SOURCE.test(token.lang ?? "") });
    else if (last && "html" in last) last.html += marked.parser([token]);
    else if (token.type !== "space") blocks.push({ html: marked.parser([token]) });
  }
  return read;
}

/** @returns {import("vite").Plugin} */
export function manual() {
  return {
    name: "manual",
    enforce: "pre",
    load(id) {
      const [file = "", query] = id.split("?");
      if (query !== "manual") return;
      this.addWatchFile(file);
      const { page, pictures } = readPage(file);
      const imports = pictures.map((picture, index) => `import picture${index} from ${JSON.stringify(picture)};`);
      const code = JSON.stringify(page).replaceAll(/picture:(\d+)/g, '" + picture$1 + "');
      return { code: `${imports.join("\n")}\nexport default ${code};`, moduleType: "js" };
    },
  };
}
