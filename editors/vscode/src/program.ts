// Running `sgs`. Nothing here needs VS Code, so it is tested without it.

import { spawn } from "node:child_process";

export interface Program {
  readonly path: string;
  readonly language: "zh" | "en";
  /** Never an author's folder: Windows looks there first, and a pack may come with an `sgs.exe` of its own. */
  readonly folder: string;
}

export function serverArguments(program: Program): string[] {
  return ["lsp", "--lang", program.language];
}

/**
 * Prints a scenario's trace and any failure, and resolves to whether it passed. Its name is the author's text, so it
 * goes through no shell and no task, where `$(…)` and `${…}` would be expanded.
 */
export function runScenario(program: Program, file: string, name: string, print: (text: string) => void): Promise<boolean> {
  const child = spawn(program.path, ["trace", "--lang", program.language, `--test=${name}`, "--", file], {
    cwd: program.folder,
    windowsHide: true,
  });
  child.stdout.setEncoding("utf8").on("data", print);
  child.stderr.setEncoding("utf8").on("data", print);
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status) => {
      resolve(status === 0);
    });
  });
}
