import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { SGS } from "./sgs";

const folder = mkdtempSync(join(tmpdir(), "snippets-"));
after(() => {
  rmSync(folder, { recursive: true });
});

/** What is left if the author accepts each placeholder. */
function expanded(body: string[]): string {
  const source = body.join("\n").replaceAll("\t", "    ");
  const first = (number: string): string => new RegExp(`\\$\\{${number}:([^}]*)`).exec(source)?.[1] ?? "";
  return source
    .replace(/\$\{(\d)\}/g, (_, number: string) => first(number))
    .replace(/\$\{\d\|([^,]*)[^}]*\}/g, "$1")
    .replace(/\$\{\d:([^}]*)\}/g, "$1");
}

for (const language of ["en", "zh"]) {
  void test(`the snippets in ${language}.json check, and agree with their texts`, () => {
    const snippets = JSON.parse(readFileSync(`snippets/${language}.json`, "utf8")) as Record<string, { body: string[] }>;
    const sources = Object.values(snippets).map(({ body }, index) => expanded(body).replace("新技", `技${String(index)}`));
    assert.equal(sources.length, 7);
    const file = join(folder, `${language}.sgs`);
    writeFileSync(file, sources.join("\n"));
    for (const command of [["check", "--deny-warnings"], ["test", "--accept"]]) {
      const { status, stderr } = spawnSync(SGS, [...command, file], { encoding: "utf8" });
      assert.equal(status, 0, stderr);
    }
  });
}
