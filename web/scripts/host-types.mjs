// Writes the TypeScript types of what the hosted table's page sends and is sent, from the schemas that `sgs` gives.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compile } from "json-schema-to-typescript";

const sgs = process.env.SGS ?? fileURLToPath(new URL("../../target/debug/sgs", import.meta.url));
const generated = new URL("../generated/", import.meta.url);

mkdirSync(generated, { recursive: true });
for (const [name, title] of Object.entries({ "host-request": "Requests", "host-reply": "Replies" })) {
  const schema = { ...JSON.parse(execFileSync(sgs, ["schema", name], { encoding: "utf8" })), title };
  const types = await compile(schema, title, { additionalProperties: false, bannerComment: "", format: false });
  writeFileSync(new URL(`${name}.ts`, generated), types);
}
