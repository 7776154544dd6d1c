// Writes the TypeScript types of the core's jobs, and which of them the smaller module has, as the modules give them.

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

/** @param {string} name */
const generated = (name) => new URL(`../generated/${name}`, import.meta.url);

/** @param {string} name */
async function coreOf(name) {
  const { Core, initSync } = await import(generated(`${name}.js`).href);
  initSync({ module: readFileSync(generated(`${name}_bg.wasm`)) });
  return new Core("en");
}

for (const [side, schema] of Object.entries(JSON.parse((await coreOf("sgs_wasm")).schemas()))) {
  const types = await compile(schema, side, { additionalProperties: false, bannerComment: "", format: false });
  writeFileSync(generated(`${side}.ts`), types);
}
writeFileSync(generated("writing-jobs.json"), JSON.stringify((await coreOf("sgs_wasm_writing")).jobs()));
