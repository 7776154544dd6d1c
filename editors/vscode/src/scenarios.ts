// The command that runs a scenario, and the link to it above each one.

import * as vscode from "vscode";

import { runScenario } from "./program";
import { program, reportUnusable, text } from "./settings";

const COMMAND = "sgs.runScenario";

/** The server gives this kind of symbol to scenarios alone. */
async function scenariosIn(uri: vscode.Uri): Promise<vscode.DocumentSymbol[]> {
  const symbols = await vscode.commands.executeCommand<vscode.DocumentSymbol[] | undefined>(
    "vscode.executeDocumentSymbolProvider",
    uri,
  );
  return (symbols ?? []).filter((symbol) => symbol.kind === vscode.SymbolKind.Method);
}

async function underCursor(editor: vscode.TextEditor): Promise<string | undefined> {
  const { line } = editor.selection.active;
  const scenarios = await scenariosIn(editor.document.uri);
  return scenarios.find(({ range }) => range.start.line <= line && line <= range.end.line)?.name;
}

/** A scenario runs from disk, with the rest of its pack. */
async function saveSources(): Promise<boolean> {
  const isSource = (document: vscode.TextDocument): boolean =>
    document.languageId === "sgs" || document.fileName.endsWith("pack.toml");
  const unsaved = vscode.workspace.textDocuments.filter((each) => each.isDirty && !each.isUntitled && isSource(each));
  return (await Promise.all(unsaved.map(async (document) => document.save()))).every(Boolean);
}

export function registerScenarios(context: vscode.ExtensionContext, serverStarted: vscode.Event<void>): void {
  const output = vscode.window.createOutputChannel(text("sgs scenario", "sgs 测试"));

  const run = async (given?: vscode.Uri, named?: unknown): Promise<void> => {
    const editor = vscode.window.activeTextEditor;
    const uri = given ?? editor?.document.uri;
    const name = typeof named === "string" ? named : editor && (await underCursor(editor));
    if (uri === undefined || name === undefined) {
      void vscode.window.showInformationMessage(text("Put the cursor inside a test.", "请把光标放在某个测试里。"));
      return;
    }
    if (uri.scheme === "untitled" || !(await saveSources())) {
      void vscode.window.showInformationMessage(text("Save the file first.", "请先保存文件。"));
      return;
    }
    output.replace(`${name}\n\n`);
    output.show(true);
    try {
      const passed = await runScenario(program(context), uri.fsPath, name, output.append.bind(output));
      output.appendLine(passed ? text("\npassed", "\n通过") : text("\nfailed", "\n未通过"));
    } catch {
      await reportUnusable(program(context));
    }
  };

  const lenses: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: serverStarted,
    provideCodeLenses: async ({ uri }) =>
      (await scenariosIn(uri)).map(
        ({ range, name }) =>
          new vscode.CodeLens(range, { title: text("$(play) Run", "$(play) 运行"), command: COMMAND, arguments: [uri, name] }),
      ),
  };
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand(COMMAND, run),
    vscode.languages.registerCodeLensProvider({ language: "sgs", scheme: "file" }, lenses),
  );
}
