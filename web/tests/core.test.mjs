// The core under Node, beside the native command. `scripts/test` builds both, and runs this.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import { coreWith } from "./core.mjs";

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
function forBoth(name, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name, path)), { recursive: true });
    writeFileSync(join(folder, name, path), text);
  }
  return coreWith(files, "zh-CN").call;
}

for (const bot of ["random", "heuristic"]) {
  test(`100 seeded games of ${bot} give the native digest`, () => {
    const request = { mode: "identity", packs: ["all"], options: [], games: 100, seed: 2026, bots: [bot] };
    const ours = coreWith().call("balance", request).figures;
    const theirs = JSON.parse(native(`sim --games 100 --seed 2026 --bot ${bot} --packs all`));
    assert.deepEqual([ours.games, ours.errors, typeof ours.digest], [100, 0, "string"]);
    assert.deepEqual([ours.digest, ours.turns, ours.wins], [theirs.digest, theirs.turns, theirs.wins]);
  });
}

test("a pack in memory is checked as it is on disk", () => {
  const checked = forBoth("学堂", {
    "pack.toml": 'name = "学堂"\n[dependencies]\nstandard = {}\n',
    "技能/夜读.sgs": "skill 夜读 { may at end_phase(self) { draw(self, 2) } }\n",
    "武将.sgs": "general 学子 { kingdom 吴  hp 4  female  skills 夜读, 晨读 }\n",
  })("check", {});
  assert.deepEqual([checked.diagnostics.length, checked.diagnostics[0]?.code], [1, "name::unknown"]);
  assert.deepEqual(checked, JSON.parse(native("check 学堂").replaceAll("学堂/", "")));
});

test("nesting up to the limits fits the stack", () => {
  const brackets = `${"(".repeat(46)}1${")".repeat(46)}`;
  const [result] = coreWith({
    "deep.sgs": `fn 深(n: int) -> int = if n == 0 { ${brackets} } else { 深(n - 1) }
      fn 长() = ${Array(120).fill("1").join(" + ")}
      test "deep" { seat 甲; expect 深(190) + 长() == 121 }`,
  }).call("run_scenarios", {});
  assert.deepEqual([result?.test, result?.failure], ["deep", null]);
});

test("a game that sgs serve saved comes to the same table", () => {
  const requests = [
    { op: "new", seed: 7, players: 5 },
    ...Array(10).fill({ op: "answer", answer: 0 }),
    { op: "undo" },
    { op: "save", file: "game.sgsr" },
    { op: "view", seat: 1 },
  ];
  const replies = native("serve", requests.map((request) => JSON.stringify(request)).join("\n"));
  const theirs = JSON.parse(replies.trimEnd().split("\n").at(-1) ?? "");
  const { call } = coreWith();
  const opened = call("play_open", { name: "game.sgsr", file: readFileSync(join(folder, "game.sgsr"), "base64") });
  call("play_move", { do: "seek", answers: opened.moment.recorded });
  const { view } = call("play_move", { do: "sit", part: "reviewing", seat: 1, open: false });
  assert.deepEqual([opened.divergence, view.deck_size, view.players], [null, theirs.deck_size, theirs.players]);
});

test("the stored pictures.toml is read whole", () => {
  /** @param {string} name */
  const stored = (name) => readFileSync(new URL(`../../tests/stored/1/${name}`, import.meta.url));
  const pack = Object.entries(unzipSync(stored("pack.zip"))).map(([path, bytes]) => [path.replace("旧作/", ""), bytes]);
  const { call } = coreWith({ ...Object.fromEntries(pack), "pictures.toml": stored("pictures.toml") });
  const { drawn, general, kingdom, pack: all } = call("card_of_general", { general: "魏卒" });
  const picture = "图片/魏卒.png";
  const figure = { figure: picture, figure_x: -3, figure_y: 4.5, figure_zoom: 0.8 };
  const rest = { over_frame: true, frame: picture, emblem: false, hegemony: false };
  assert.deepEqual(general, { x: 1.5, y: -2, zoom: 1.25, ...figure, ...rest });
  assert.deepEqual([kingdom.frame, all.hegemony, drawn.problems], [picture, true, []]);
  assert.deepEqual(call("all_cards", {}).problems, []);
});
