// The native command, in a folder of its own.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SGS } from "./keeping";
import { test } from "./studio";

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
