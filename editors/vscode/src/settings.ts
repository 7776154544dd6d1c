import * as vscode from "vscode";

import type { Program } from "./program";

function language(): Program["language"] {
  const chosen = vscode.workspace.getConfiguration("sgs").get<string>("language");
  return (chosen === "zh" || chosen === "en" ? chosen : vscode.env.language).startsWith("zh") ? "zh" : "en";
}

export function text(english: string, chinese: string): string {
  return language() === "zh" ? chinese : english;
}

export function program(context: vscode.ExtensionContext): Program {
  // Windows puts quotation marks round a path that is copied from Explorer.
  const path = vscode.workspace.getConfiguration("sgs").get("path", "").trim().replace(/^"(.*)"$/, "$1");
  return { path: path || "sgs", language: language(), folder: context.extensionPath };
}

export async function reportUnusable({ path }: Program): Promise<void> {
  const message = text(
    `${path} could not be run. Install sgs, or give its full path in the setting sgs.path.`,
    `无法运行 ${path}。请先安装 sgs，或在设置 sgs.path 中填写它的完整路径。`,
  );
  if (await vscode.window.showErrorMessage(message, text("Open the setting", "打开设置"))) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "sgs.path");
  }
}
