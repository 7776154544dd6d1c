// What share of the clauses of card text light up with some code: `node bench/links.mjs [--all | --unlinked] [PACK]`.
// It reads the shipped packs, or else the pack in the folder PACK. The flags print each skill's links.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Core, initSync } from "../generated/sgs_wasm.js";

/** @typedef {import("../generated/replies").Replies} Replies */

initSync({ module: readFileSync(new URL("../generated/sgs_wasm_bg.wasm", import.meta.url)) });
const core = new Core("zh");

/** @type {<J extends keyof Replies>(job: J, request: object) => Replies[J]} */
const call = (job, request) => JSON.parse(core.run(job, JSON.stringify(request))).reply;

const flags = process.argv.slice(2);
const pack = flags.find((flag) => !flag.startsWith("--"));
const folder = pack ?? fileURLToPath(new URL("../../cards", import.meta.url));
const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => /\.(sgs|toml)$/.test(path));
for (const path of pack ? paths : []) core.write(path, readFileSync(join(folder, path)));
if (!pack) core.write("empty.sgs", new Uint8Array());

const counts = { skills: 0, whole: 0, clauses: 0, linked: 0, unaligned: 0 };
for (const path of paths.filter((path) => path.endsWith(".sgs")).sort()) {
  const file = pack ? path : `sgs:${path}`;
  const source = call("read_source", { file }) ?? "";
  /** @param {{ from: number, to: number }} range */
  const words = ({ from, to }) => source.slice(from, to).replace(/\s+/g, " ");
  for (const { name, category, place } of call("survey_source", { file }).outline) {
    const links = category === "skill" && call("text_links", { file, at: place.from });
    if (!links) continue;
    const linked = links.clauses.filter((link) => link.code.length > 0).length;
    const isWhole = linked > 0 && linked === links.clauses.length;
    counts.skills += 1;
    counts.whole += Number(isWhole);
    counts.unaligned += Number(links.clauses.length === 0);
    counts.clauses += links.clauses.length;
    counts.linked += linked;
    if (flags.includes("--all") || (flags.includes("--unlinked") && !isWhole)) {
      console.log(`${name} (${path})`);
      for (const { clause, code } of links.clauses) console.log(`  ${words(clause)} => ${code.map(words).join(" | ")}`);
    }
  }
}
const share = ((100 * counts.linked) / counts.clauses).toFixed(1);
console.log(`${counts.linked} of ${counts.clauses} clauses have a link (${share}%).`);
console.log(`Of ${counts.skills} skills, ${counts.whole} have all, and ${counts.unaligned} could not be compared.`);
