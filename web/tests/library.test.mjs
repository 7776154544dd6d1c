// The library's jobs under Node, and the links of the manual.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DOCS, readPage } from "../scripts/manual.mjs";
import { coreWith } from "./core.mjs";

/** @typedef {Record<string, string>} Files */

const { call, write } = coreWith();
/** @type {Files} */
let written = {};

/** @param {Files} files */
function open(files) {
  write({ ...Object.fromEntries(Object.keys(written).map((path) => [path, undefined])), ...files });
  written = files;
}

/** @param {string} id */
function copy(id, onto = "甲") {
  const copied = call("library_copy", { id, onto });
  open({ ...written, ...copied.changes });
  return copied;
}

const problems = () => call("check", {}).diagnostics.map(({ file, message }) => `${file}: ${message}`);
const MANIFEST = 'name = "我的"\n[dependencies]\nstandard = {}\n';
const CHINESE = "武将 甲 { 势力 魏  体力 4  男性 }\n";

test("every general and every recipe can be copied into a pack of its own", () => {
  open({});
  const { generals, chapters } = call("library_contents", {});
  for (const all of [generals, chapters.flatMap(({ recipes }) => recipes)]) {
    assert.ok(all.length > 170);
    // Each pack then goes into a folder, so that one check does for them all.
    const packs = all.flatMap(({ id }, number) => {
      open({ "pack.toml": MANIFEST.replace("我的", `包${number}`), "武将.sgs": CHINESE });
      const { changes } = copy(id);
      const code = changes["武将.sgs"]?.replaceAll(/".*"|\w+::|☆?SP/g, "");
      assert.doesNotMatch(code ?? "no change", /[A-Za-z]{2}/, id);
      return Object.entries(written).map(([path, text]) => [`${id.replaceAll(":", "-")}/${path}`, text]);
    });
    open(Object.fromEntries(packs));
    assert.deepEqual(problems(), []);
  }
});

test("a copy takes no name from the pack, and loses none to it", () => {
  const own = `${CHINESE}标记 田\n技能 新屯田 { 结束阶段开始时(自己) { 自己.田 += 1 } }\n技能 观星 { 视为拥有 马术 }\n`;
  open({ "pack.toml": MANIFEST, "武将.sgs": own });
  assert.deepEqual(copy("general:mountain::邓艾").brought, ["新急袭"]);
  assert.equal(copy("general:mountain::邓艾").name, "新邓艾2");
  copy("skill:mountain::志继");
  const source = written["武将.sgs"] ?? "";
  assert.ok(source.includes(own.slice(CHINESE.length)));
  assert.match(source, /技能 新屯田2 \{\n.*称为“新田”.*\n +专属牌堆 新田\n/);
  assert.match(source, /获得技能\(自己, standard::观星\)/);
  assert.deepEqual(problems(), []);
});

test("a second recipe shares what the first one brought", () => {
  open({ "pack.toml": MANIFEST, "武将.sgs": CHINESE });
  for (const name of ["调息", "引满", "爆竹", "续捻"]) assert.deepEqual(copy(`recipe:${name}`).brought, []);
  assert.equal(written["武将.sgs"]?.match(/^标记 /gm)?.length, 1);
  assert.match(written["武将.sgs"] ?? "", /技能 调息, 引满, 爆竹, 续捻/);
  assert.deepEqual(problems(), []);
});

test("a copy keeps the pack's keywords and line endings, and adds its dependencies", () => {
  open({ "pack.toml": 'name = "mine"\r\n', "a.sgs": "general 乙 {\r\n    kingdom 魏; hp 4; male\r\n}\r\n" });
  assert.equal(copy("skill:forest::酒池").given_to, "乙");
  assert.match(written["a.sgs"] ?? "", /skill 新酒池 \{\r\n +text .*\r\n +convert /);
  assert.match(written["pack.toml"] ?? "", /^maneuver = \{\}\r$/m);
  assert.deepEqual(problems(), []);
});

test("a mistake elsewhere does not stop a copy, but a wrong manifest does", () => {
  open({ "pack.toml": MANIFEST, "武将.sgs": `${CHINESE}技能 半截 {\n` });
  copy("general:standard::曹操");
  assert.equal(problems().length, 1);
  open({ "pack.toml": "name =", "武将.sgs": CHINESE });
  assert.throws(() => copy("general:standard::曹操"), /无法读取清单/);
  assert.throws(() => copy("general:standard::没有此人"), /找不到/);
});

test("a search is blind to numbers, brackets, script and pinyin", () => {
  open({});
  /** @param {string} query */
  const best = (query) => call("library_search", { query, limit: 1 }).examples[0];
  for (const query of ["结束阶段摸牌翻面", "結束階段摸５張牌【翻面】", "jieshu jieduan mopai fanmian"]) {
    const marked = best(query)?.text.flatMap(({ words, marked }) => (marked ? [words] : []));
    assert.deepEqual([best(query)?.id, marked], ["skill:wind::据守", ["结束阶段", "摸三张牌", "翻面"]]);
  }
  assert.equal(best("extra phase")?.id, "recipe:添更");
  assert.equal(call("library_search", { query: "zgl", limit: 1 }).generals[0]?.name, "诸葛亮");
  assert.equal(call("library_search", { query: "zhuge", limit: 1 }).read_as, null);
  for (const query of ["", "？？", "今天天气不错", "q".repeat(100_000)]) assert.equal(best(query), undefined);
});

test("a skill is found by a text that words it otherwise", () => {
  const rows = readFileSync(new URL("../../tests/rewordings/held-out.tsv", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const skills = new Set(call("library_contents", {}).generals.flatMap(({ skills }) => skills.map(({ name }) => name)));
  const asked = rows.map((row) => row.split("\t")).filter(([name = ""]) => skills.has(name));
  const found = asked.filter(([name, query = ""]) =>
    call("library_search", { query, limit: 3 }).examples.some(({ id }) => id.endsWith(`::${name}`)),
  );
  assert.ok(asked.length > 40 && found.length >= asked.length * 0.9, `${found.length} of ${asked.length}`);
});

test("every link of the manual leads to a file, and to a heading of it", () => {
  const names = readdirSync(DOCS, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
  const files = [...names, "../README.md", "../README.zh.md"].map((name) => join(DOCS, name));
  const pages = new Map(files.map((file) => [file, readPage(file)]));
  const leads = (/** @type {{ file: string, anchor: string }} */ { file, anchor }) =>
    existsSync(file) &&
    (!anchor || (pages.get(file) ?? readPage(file)).page.headings.some((heading) => heading.anchor === anchor));
  const broken = [...pages].flatMap(([from, { links }]) =>
    links.filter((link) => !leads(link)).map(({ file, anchor }) => `${from}: ${file}#${anchor}`),
  );
  assert.deepEqual(broken, []);
});
