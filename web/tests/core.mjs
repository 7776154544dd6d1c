// The whole core under Node, with the same jobs as the page has.

import { readFileSync } from "node:fs";
import { Core, initSync } from "../generated/sgs_wasm.js";

/** @typedef {import("../generated/replies").Replies} Replies */
/** @typedef {import("../generated/requests").Requests} Requests */

/**
 * @param {Record<string, string | Uint8Array>} given
 * @param {string} language
 */
export function coreWith(given = {}, language = "zh") {
  initSync({ module: readFileSync(new URL("../generated/sgs_wasm_bg.wasm", import.meta.url)) });
  const core = new Core(language);
  /** @param {Record<string, string | Uint8Array | undefined>} changes */
  const write = (changes) => {
    for (const [path, content] of Object.entries(changes)) {
      core.write(path, content === undefined ? undefined : Buffer.from(content));
    }
  };
  /** @type {<J extends keyof Requests>(job: J, request: Requests[J]) => Replies[J]} */
  const call = (job, request) => {
    const { reply, refusal } = JSON.parse(core.run(job, JSON.stringify(request)));
    if (refusal) throw new Error(`${job} ${JSON.stringify(request)}: ${refusal.message}`);
    return reply;
  };
  write(given);
  return { write, call };
}
