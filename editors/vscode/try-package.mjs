// Starts an unpacked .vsix against a program, as far as that goes without VS Code. `scripts/try-release` runs it.
// Everything that it loads comes from the package.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, path, file] = process.argv.slice(2).map((argument) => resolve(argument));
assert.ok(file, "usage: try-package.mjs UNPACKED SGS STARTER_SOURCE");
const packed = createRequire(join(folder, "package.json"));
setTimeout(() => assert.fail("sgs did not answer"), 120_000).unref();

// VS Code's own module is only there inside it, so each of its names is an empty class here.
const load = Module._load;
const vscode = new Proxy({ __esModule: true }, { get: (names, name) => (names[name] ??= class {}) });
Module._load = (name, ...rest) => (name === "vscode" ? vscode : load(name, ...rest));
assert.equal(typeof packed(packed("./package.json").main).activate, "function");

const { runScenario, serverArguments } = packed("./out/src/program.js");
const { createProtocolConnection } = packed("vscode-languageserver-protocol/node");
const program = { path, language: "en", folder };
const text = readFileSync(file, "utf8");
const textDocument = { uri: pathToFileURL(file).href };

const server = spawn(path, serverArguments(program), { cwd: folder, stdio: ["pipe", "pipe", "inherit"] });
const connection = createProtocolConnection(server.stdout, server.stdin);
const diagnosed = new Promise((found) => {
  connection.onNotification("textDocument/publishDiagnostics", ({ diagnostics }) => diagnostics.length && found(diagnostics));
});
connection.listen();
const { serverInfo } = await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: {} });
assert.equal(serverInfo.version, packed("./package.json").version);
await connection.sendNotification("initialized", {});
await connection.sendNotification("textDocument/didOpen", {
  textDocument: { ...textDocument, languageId: "sgs", version: 1, text: text.replace("damage(", "damge(") },
});
assert.match((await diagnosed)[0].message, /damge/);

const METHOD = 6;
const symbols = await connection.sendRequest("textDocument/documentSymbol", { textDocument });
const scenario = symbols.find(({ kind }) => kind === METHOD).name;
await connection.sendRequest("shutdown");
await Promise.all([once(server, "exit"), connection.sendNotification("exit")]);

let printed = "";
assert.ok(await runScenario(program, file, scenario, (more) => (printed += more)), printed);
console.log(`The extension loaded, was told of a mistake, and ran "${scenario}"`);
