// Starts `sgs lsp`, and starts it again when a setting changes.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { serverArguments } from "./program";
import { registerScenarios } from "./scenarios";
import { program, reportUnusable } from "./settings";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const started = new vscode.EventEmitter<void>();
  const outputChannel = vscode.window.createOutputChannel("sgs", { log: true });

  const restart = async (): Promise<void> => {
    await deactivate();
    const sgs = program(context);
    client = new LanguageClient(
      "sgs",
      { command: sgs.path, args: serverArguments(sgs), options: { cwd: sgs.folder } },
      { documentSelector: ["file", "untitled"].map((scheme) => ({ language: "sgs", scheme })), outputChannel },
    );
    try {
      await client.start();
      started.fire();
    } catch {
      void reportUnusable(sgs);
    }
  };

  registerScenarios(context, started.event);
  context.subscriptions.push(
    started,
    outputChannel,
    vscode.commands.registerCommand("sgs.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => (change.affectsConfiguration("sgs") ? restart() : undefined)),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
}
