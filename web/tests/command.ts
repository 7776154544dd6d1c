// The native command, in a folder of its own.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { test } from "./studio";

export const SGS = resolve(process.env.SGS ?? "../target/debug/sgs");

/** What a server prints, as far as the first match. */
export async function announced(
  server: { stdout: Readable; stderr: Readable | null },
  pattern: RegExp,
): Promise<string> {
  let printed = "";
  for await (const chunk of server.stdout.setEncoding("utf8").iterator({ destroyOnReturn: false })) {
    printed += chunk;
    const found = pattern.exec(printed);
    if (found) return found[0];
  }
  throw new Error(`The server ended. ${(await server.stderr?.toArray())?.join("") ?? ""}`);
}

export class Folder {
  readonly path = test.info().outputPath("pack");

  constructor(files: Record<string, string | Uint8Array>) {
    mkdirSync(this.path, { recursive: true });
    for (const [name, content] of Object.entries(files)) writeFileSync(join(this.path, name), content);
  }

  run(line: string, input = ""): { status: number | null; stdout: string } {
    const run = spawnSync(SGS, line.split(" "), { cwd: this.path, input, encoding: "utf8", maxBuffer: 1 << 26 });
    if (run.error) throw run.error;
    return run;
  }
}
