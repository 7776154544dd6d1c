import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { type Program, runScenario } from "../src/program";
import { SGS } from "./sgs";

const folder = mkdtempSync(join(tmpdir(), "我的 扩展-"));
const program: Program = { path: SGS, language: "en", folder };
const file = join(folder, "测 试.sgs");
const AWKWARD = `--help $(touch a) & 'b' %PATH% \${env:HOME} "杀"`;

const scenario = (name: string, hp: number): string =>
  `test ${JSON.stringify(name)} {\n seat 甲 { hand 杀 }\n seat 乙\n 甲 uses 杀 on 乙\n expect 乙.hp == ${String(hp)}\n}\n`;
writeFileSync(file, scenario(AWKWARD, 3) + scenario("wrong no more", 3) + scenario("wrong", 4));
after(() => {
  rmSync(folder, { recursive: true });
});

async function run(name: string): Promise<[boolean, string]> {
  let printed = "";
  const passed = await runScenario(program, file, name, (text) => (printed += text));
  return [passed, printed];
}

void test("a scenario's name reaches sgs as it is written", async () => {
  const [passed, printed] = await run(AWKWARD);
  assert.ok(passed, printed);
  assert.match(printed, /乙 takes 1 damage from 甲/);
  assert.deepEqual(readdirSync(folder), ["测 试.sgs"]);
});

void test("a failing scenario prints why", async () => {
  const [passed, printed] = await run("wrong");
  assert.equal(passed, false);
  assert.match(printed, /expect 乙\.hp == 4/);
});

void test("a program that is not there is an error", async () => {
  await assert.rejects(runScenario({ ...program, path: join(folder, "none") }, file, "wrong", () => undefined), /ENOENT/);
});
