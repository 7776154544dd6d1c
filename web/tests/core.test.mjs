// The core under Node, beside the native command. `scripts/test` builds both, and runs this.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { Core, initSync } from "../generated/sgs_wasm.js";

initSync({ module: readFileSync(new URL("../generated/sgs_wasm_bg.wasm", import.meta.url)) });

const folder = mkdtempSync(join(tmpdir(), "sgs-"));
after(() => rmSync(folder, { recursive: true }));

/** @param {string} line */
function native(line, input = "") {
  const words = [...line.split(" "), "--lang", "zh", "--format", "json"];
  const run = spawnSync(process.env.SGS ?? "sgs", words, { cwd: folder, input, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.ifError(run.error);
  return run.stdout;
}

/**
 * The same pack for both, in a folder of this name. It gives the function that runs a job.
 * @param {string} name
 * @param {Record<string, string>} files
 */
function coreWith(name, files) {
  const core = new Core("zh-CN");
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name, path)), { recursive: true });
    writeFileSync(join(folder, name, path), text);
    core.write(path, Buffer.from(text));
  }
  /** @param {string} job */
  return (job, request = {}) => JSON.parse(core.run(job, JSON.stringify(request))).reply;
}

for (const bot of ["random", "heuristic"]) {
  test(`100 seeded games of ${bot} give the native digest`, () => {
    const request = { mode: "identity", packs: ["all"], options: [], games: 100, seed: 2026, bots: [bot] };
    const ours = coreWith("", {})("balance", request).figures;
    const theirs = JSON.parse(native(`sim --games 100 --seed 2026 --bot ${bot} --packs all`));
    assert.deepEqual([ours.games, ours.errors, typeof ours.digest], [100, 0, "string"]);
    assert.deepEqual([ours.digest, ours.turns, ours.wins], [theirs.digest, theirs.turns, theirs.wins]);
  });
}

test("a pack in memory is checked as it is on disk", () => {
  const checked = coreWith("学堂", {
    "pack.toml": 'name = "学堂"\n[dependencies]\nstandard = {}\n',
    "技能/夜读.sgs": "skill 夜读 { may at end_phase(self) { draw(self, 2) } }\n",
    "武将.sgs": "general 学子 { kingdom 吴  hp 4  female  skills 夜读, 晨读 }\n",
  })("check");
  assert.deepEqual([checked.diagnostics.length, checked.diagnostics[0].code], [1, "name::unknown"]);
  assert.deepEqual(checked, JSON.parse(native("check 学堂").replaceAll("学堂/", "")));
});

test("nesting up to the limits fits the stack", () => {
  const brackets = `${"(".repeat(46)}1${")".repeat(46)}`;
  const [result] = coreWith("deep", {
    "deep.sgs": `fn 深(n: int) -> int = if n == 0 { ${brackets} } else { 深(n - 1) }
      fn 长() = ${Array(120).fill("1").join(" + ")}
      test "deep" { seat 甲; expect 深(190) + 长() == 121 }`,
  })("run_scenarios");
  assert.deepEqual([result.test, result.failure], ["deep", null]);
});

test("a game is played and saved as by sgs serve", () => {
  const run = coreWith("", {});
  const lines = [
    { op: "new", seed: 7, players: 5 },
    ...Array(10).fill({ op: "answer", answer: 0 }),
    { op: "undo" },
    { op: "save", file: "game.sgsr" },
  ].map((request) => JSON.stringify(request));
  const ours = lines.map((line) => run("table", { line }));
  const theirs = native("serve", lines.join("\n")).trimEnd().split("\n");
  assert.deepEqual(
    ours.map(({ reply }) => reply),
    theirs.map((line) => JSON.parse(line)),
  );
  const file = readFileSync(join(folder, "game.sgsr")).toString("base64");
  assert.equal(ours.at(-1).file, file);
  assert.deepEqual(run("table", { line: '{"op":"load","file":"game.sgsr"}', file }).reply, ours.at(-2).reply);
});
