import { beforeEach, expect, test } from "vitest";
import { URI } from "vscode-uri";
import { isTerraformCode } from "../../client/src/documents.js";
import { registerFallbackLanguage } from "../../client/src/fallback-language.js";
import { editor, fire, languages, openDocument, resetEditor } from "./fake-vscode.js";

beforeEach(resetEditor);

test.each([
  ["file:///m/main.tf", "plaintext", true],
  ["file:///m/main.tofu.json", "json", true],
  ["file:///m/main.hcl", "terraform", true],
  ["file:///m/values.yaml", "yaml", false],
  ["file:///m/prod.tfvars", "terraform-vars", false],
  ["untitled:Untitled-1", "terraform", true],
  ["untitled:Untitled-1", "plaintext", false],
  ["git:/m/main.tf", "terraform", false],
])("%s as %s starts the server: %s", (uri, languageId, expected) => {
  expect(isTerraformCode({ uri: URI.parse(uri), languageId })).toBe(expected);
});

test("takes only the Terraform files that open as plain text", () => {
  openDocument("/m/early.tf");
  registerFallbackLanguage();
  openDocument("/m/prod.tfvars");
  openDocument("/m/main.tf", "hcl");
  openDocument("/m/notes.txt");
  expect(editor.documents.map(({ languageId }) => languageId)).toEqual([
    "tfhelm-hcl",
    "tfhelm-hcl",
    "hcl",
    "plaintext",
  ]);
});

test("lets the user go back to plain text", () => {
  registerFallbackLanguage();
  const document = openDocument("/m/main.tf");
  languages.setTextDocumentLanguage(document, "plaintext");
  expect(document.languageId).toBe("plaintext");
});

test("hands open files to a Terraform extension that arrives later", () => {
  registerFallbackLanguage();
  openDocument("/m/main.tf");
  openDocument("/m/prod.tfvars");
  editor.extensions.push("opentofu.vscode-opentofu");
  fire("extensions");
  expect(editor.documents.map(({ languageId }) => languageId)).toEqual(["opentofu", "opentofu-vars"]);
});
