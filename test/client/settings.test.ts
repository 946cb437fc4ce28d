import { beforeEach, expect, test } from "vitest";
import { onDidChangeSettings, readSettings } from "../../client/src/settings.js";
import { editor, fire, resetEditor } from "./fake-vscode.js";

beforeEach(resetEditor);

test("passes the user's settings on", () => {
  editor.settings = { offline: true, stateFile: "prod.tfstate", varFiles: ["a.tfvars"], environment: "prod" };
  expect(readSettings()).toEqual({ ...editor.settings, trusted: true, syntaxErrors: true });
});

test("a workspace cannot declare itself trusted", () => {
  editor.trusted = false;
  editor.settings = { trusted: true };
  expect(readSettings().trusted).toBe(false);
});

test.each(["hashicorp.terraform", "opentofu.vscode-opentofu"])("leaves syntax errors to %s", (id) => {
  editor.extensions.push(id);
  expect(readSettings().syntaxErrors).toBe(false);
});

test("notices trust, extensions and its own section, but no other section", () => {
  let changes = 0;
  onDidChangeSettings(() => changes++);
  fire("configuration", { affectsConfiguration: (section: string) => section === "editor" });
  expect(changes).toBe(0);
  fire("configuration", { affectsConfiguration: (section: string) => section === "tfhelm" });
  fire("trust");
  fire("extensions");
  expect(changes).toBe(3);
});
