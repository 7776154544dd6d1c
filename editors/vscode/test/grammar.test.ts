import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { OnigScanner, OnigString, loadWASM } from "vscode-oniguruma";
import { type IGrammar, INITIAL, Registry, parseRawGrammar } from "vscode-textmate";

async function load(): Promise<IGrammar> {
  await loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const path = "syntaxes/sgs.tmLanguage.json";
  const registry = new Registry({
    onigLib: Promise.resolve({
      createOnigScanner: (patterns) => new OnigScanner(patterns),
      createOnigString: (text) => new OnigString(text),
    }),
    loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(path, "utf8"), path)),
  });
  const grammar = await registry.loadGrammar("source.sgs");
  assert.ok(grammar);
  return grammar;
}

const loaded = load();

/** Each coloured piece of a line, as `text:scope`. */
async function coloured(line: string): Promise<string> {
  const { tokens } = (await loaded).tokenizeLine(line, INITIAL);
  const scoped = tokens.filter(({ scopes }) => scopes.length > 1);
  const kind = (scopes: string[]): string => scopes.at(-1)?.split(".").slice(0, 2).join(".") ?? "";
  return scoped.map(({ startIndex, endIndex, scopes }) => `${line.slice(startIndex, endIndex)}:${kind(scopes)}`).join(" ");
}

const LINES: [string, string][] = [
  ["锁定技 skill 马术 { // 注", "锁定技:storage.modifier skill:storage.type 马术:entity.name // 注:comment.line"],
  ["锁定技 技能 马术 ｛", "锁定技:storage.modifier 技能:storage.type 马术:entity.name"],
  ["主公技 觉醒技 若愚 {", "主公技 觉醒技:storage.modifier 若愚:entity.name"],
  ["  将 两张手牌 当 杀", "将:keyword.control 两张手牌:keyword.control 当:keyword.control"],
  ["  may after damaged(self) {", "may:keyword.control after:keyword.control damaged:entity.name self:constant.language"],
  ["  可以 受到伤害后（自己） 每回合限2次", "可以:keyword.control 受到伤害后:keyword.control 自己:constant.language 每回合限2次:keyword.control"],
  ["  x.hand.count >= 2", "hand:variable.other count:variable.other >=:keyword.operator 2:constant.numeric"],
  ["  iffy 若水 杀[♠10]", "♠10:constant.character"],
  ['"a\\"【杀】// b" 1', '":string.quoted a:string.quoted \\":constant.character 【杀】:constant.other // b:string.quoted ":string.quoted 1:constant.numeric'],
  ["“a“b”if” if", "“:string.quoted a:string.quoted “:string.quoted b:string.quoted ”:string.quoted if:string.quoted ”:string.quoted if:keyword.control"],
];

for (const [line, expected] of LINES) {
  void test(`colours ${line}`, async () => {
    assert.equal(await coloured(line), expected);
  });
}

void test("nothing stays open past its line, in the standard pack or in a half-typed string", async () => {
  const folder = "../../cards/standard";
  const files = readdirSync(folder).filter((name) => name.endsWith(".sgs"));
  const lines = files.flatMap((name) => readFileSync(join(folder, name), "utf8").split("\n"));
  assert.ok(lines.length > 1000);
  for (const line of [...lines, 'text "你可以', "text “你“可以"]) {
    assert.equal((await loaded).tokenizeLine(line, INITIAL).ruleStack.depth, 1, line);
  }
});
