import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { strFromU8, unzipSync } from "fflate";

const archive = unzipSync(readFileSync("sgs.vsix"));

function packed(path: string): string {
  const bytes = archive[`extension/${path}`];
  assert.ok(bytes, `${path} is not in the package`);
  return strFromU8(bytes);
}

const manifest = packed("package.json");
const matches = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1] ?? "");

void test("the package has every file that its manifest and its code name, and no sources or tools", () => {
  const named = matches(manifest, /"\.\/([^"]+)"/g);
  assert.equal(named.length, 5);
  named.forEach(packed);
  matches(packed("out/src/extension.js"), /require\("\.\/(\w+)"\)/g).forEach((name) => packed(`out/src/${name}.js`));
  packed("node_modules/vscode-languageclient/package.json");
  assert.deepEqual(Object.keys(archive).filter((path) => /^extension\/(src|test|out\/test|node_modules\/typescript)\//.test(path)), []);
});

void test("each of the manifest's texts is there in both languages", () => {
  const keys = matches(manifest, /"%(\w+)%"/g).sort();
  for (const file of ["package.nls.json", "package.nls.zh-cn.json"]) {
    assert.deepEqual(Object.keys(JSON.parse(packed(file)) as object).sort(), keys);
  }
});

void test("the lock file names no registry", () => {
  assert.doesNotMatch(readFileSync("package-lock.json", "utf8"), /"resolved"/);
});
