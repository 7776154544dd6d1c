// Writes the TypeScript types of the core's jobs, from the schemas that the core itself gives.

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { Core, initSync } from "../generated/sgs_wasm.js";

/** @param {string} name */
const generated = (name) => new URL(`../generated/${name}`, import.meta.url);

initSync({ module: readFileSync(generated("sgs_wasm_bg.wasm")) });
for (const [side, schema] of Object.entries(JSON.parse(new Core("en").schemas()))) {
  const types = await compile(schema, side, { additionalProperties: false, bannerComment: "", format: false });
  writeFileSync(generated(`${side}.ts`), types);
}
