// The core under Node, beside the native command. `crates/wasm/check` builds both, and runs this.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { initSync, Workspace } from "../pkg/sgs_wasm.js";

initSync({ module: readFileSync(new URL("../pkg/sgs_wasm_bg.wasm", import.meta.url)) });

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
 * The same files for both.
 * @param {Record<string, string>} files
 */
function workspaceWith(files) {
  const workspace = new Workspace("zh-CN");
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
    workspace.write(path, Buffer.from(text));
  }
  return workspace;
}

test("the shipped scenarios pass", () => {
  const results = JSON.parse(workspaceWith({}).test());
  assert.equal(results.failed, 0);
  assert.ok(results.passed > 1000);
  assert.deepEqual(results, JSON.parse(native("test")));
});

for (const bot of ["random", "heuristic"]) {
  test(`100 seeded games of ${bot} give the native digest`, () => {
    const options = { games: 100, seed: 2026, bots: [bot], table: { packs: ["all"] } };
    const ours = JSON.parse(workspaceWith({}).sim(JSON.stringify(options)));
    const theirs = JSON.parse(native(`sim --games 100 --seed 2026 --bot ${bot} --packs all`));
    assert.deepEqual([ours.games, ours.errors, typeof ours.digest], [100, 0, "string"]);
    assert.deepEqual([ours.digest, ours.turns, ours.wins], [theirs.digest, theirs.turns, theirs.wins]);
  });
}

test("packs in memory are checked as they are on disk", () => {
  const workspace = workspaceWith({
    "书房/pack.toml": 'name = "书房"\n[dependencies]\nstandard = {}\n',
    "书房/技能/夜读.sgs": "skill 夜读 { may at end_phase(self) { draw(self, 2) } }\n",
    "学堂/pack.toml": 'name = "学堂"\n[dependencies]\n"书房" = { path = "../书房" }\n',
    "学堂/武将.sgs": "general 学子 { kingdom 吴  hp 4  female  skills 夜读, 晨读 }\n",
  });
  const checked = JSON.parse(workspace.check("学堂"));
  assert.deepEqual([checked.diagnostics.length, checked.diagnostics[0].code], [1, "name::unknown"]);
  assert.deepEqual(checked, JSON.parse(native("check 学堂")));
  assert.deepEqual(JSON.parse(workspace.check("别处")), JSON.parse(native("check 别处")));
});

test("nesting up to the limits fits the stack", () => {
  const brackets = `${"(".repeat(46)}1${")".repeat(46)}`;
  const workspace = workspaceWith({
    "deep.sgs": `fn 深(n: int) -> int = if n == 0 { ${brackets} } else { 深(n - 1) }
      fn 长() = ${Array(120).fill("1").join(" + ")}
      test "deep" { seat 甲; expect 深(190) + 长() == 121 }`,
  });
  assert.equal(JSON.parse(workspace.test("deep.sgs")).passed, 1);
});

test("a game is played and saved as by sgs serve", () => {
  const table = workspaceWith({}).table(1n);
  const requests = [
    { op: "new", seed: 7, players: 5 },
    ...Array(10).fill({ op: "answer", answer: 0 }),
    { op: "undo" },
    { op: "save", file: "game.sgsr" },
  ].map((request) => JSON.stringify(request));
  const replies = requests.map((request) => JSON.parse(table.reply(request)));
  const theirs = native("serve", requests.join("\n")).trimEnd().split("\n");
  assert.equal(replies.at(-1).type, "saved");
  assert.deepEqual(
    replies,
    theirs.map((line) => JSON.parse(line)),
  );
  table.write("native.sgsr", readFileSync(join(folder, "game.sgsr")));
  assert.deepEqual(JSON.parse(table.reply('{"op":"load","file":"native.sgsr"}')), replies.at(-2));
  assert.deepEqual(Buffer.from(table.read("game.sgsr") ?? []), readFileSync(join(folder, "game.sgsr")));
});
