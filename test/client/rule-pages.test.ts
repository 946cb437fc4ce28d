import { beforeEach, expect, test } from "vitest";
import { URI } from "vscode-uri";
import { linkToRenderedPage, registerRulePages } from "../../client/src/rule-pages.js";
import { commands, editor, resetEditor } from "./fake-vscode.js";

let previews: string[];

beforeEach(() => {
  resetEditor();
  previews = [];
  editor.commands.set("markdown.showPreviewToSide", (page) => previews.push(String(page)));
  registerRulePages({ extensionUri: URI.file("/extension") });
});

test("a rule link previews the page that ships with the extension", async () => {
  const diagnostic = { code: { value: "a-rule", target: URI.file("/extension/docs/rules/a-rule.md") } };
  linkToRenderedPage(diagnostic);
  const { scheme, path, query } = diagnostic.code.target;
  expect(scheme).toBe("command");
  await commands.executeCommand(path, ...JSON.parse(query));
  expect(previews).toEqual(["file:///extension/docs/rules/a-rule.md"]);
});

test.each(["../../README", "", undefined])("opens nothing for %j", async (rule) => {
  await commands.executeCommand("tfhelm.openRulePage", rule);
  expect(previews).toEqual([]);
});
