import { commands, type Diagnostic, type Disposable, type ExtensionContext, Uri } from "vscode";

const OPEN_RULE_PAGE = "tfhelm.openRulePage";

/** Registers the command behind rule links. It renders a page that ships with the extension. */
export function registerRulePages({ extensionUri }: Pick<ExtensionContext, "extensionUri">): Disposable {
  return commands.registerCommand(OPEN_RULE_PAGE, async (rule: unknown) => {
    if (typeof rule !== "string" || !/^[a-z0-9-]+$/.test(rule)) return;
    const page = Uri.joinPath(extensionUri, "docs", "rules", `${rule}.md`);
    await commands.executeCommand("markdown.showPreviewToSide", page);
  });
}

/** The server links to a Markdown file, which VS Code would open as source text. */
export function linkToRenderedPage(diagnostic: Pick<Diagnostic, "code">): void {
  const { code } = diagnostic;
  if (typeof code !== "object" || code.target.scheme !== "file") return;
  const target = Uri.from({ scheme: "command", path: OPEN_RULE_PAGE, query: JSON.stringify([code.value]) });
  diagnostic.code = { value: code.value, target };
}
