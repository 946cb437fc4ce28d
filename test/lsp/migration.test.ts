import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { MigrationPreview, MigrationTarget } from "../../server/src/lsp/protocol/migration.js";
import { NEW, OLD } from "../migrate/support.js";
import { serverWith } from "./client.js";

async function started() {
  const client = await serverWith(
    {
      "a/main.tf": OLD,
      "a/provider.tf": 'provider "helm" {\n  kubernetes {}\n}\n',
      "b/main.tf": OLD,
    },
    (root) => ({ rootUri: pathToFileURL(root).href }),
  );
  const preview = (target: MigrationTarget) =>
    client.rpc.sendRequest<MigrationPreview>("tfhelm/migration", target);
  return { client, preview, uri: client.uriOf("a/main.tf") };
}

test("previews a file, a module or the workspace", async () => {
  const { client, preview, uri } = await started();
  const urisOf = ({ files }: MigrationPreview) => files.map((file) => file.uri);
  const file = await preview({ scope: "file", uri });
  expect(urisOf(file)).toEqual([uri]);
  expect(file.summary).toContain("  a/provider.tf  Convert this file too.");
  expect(urisOf(await preview({ scope: "module", uri }))).toEqual([uri, client.uriOf("a/provider.tf")]);
  expect(urisOf(await preview({ scope: "workspace" }))).toContain(client.uriOf("b/main.tf"));
});

test("the edits fit unsaved text, which planning leaves as it was", async () => {
  const { client, preview, uri } = await started();
  const typed = `# 😀\n${OLD}`;
  await client.open("a/main.tf", typed);
  const first = await preview({ scope: "file", uri });
  const edits = [...(first.files[0]?.edits ?? [])];
  expect(TextDocument.applyEdits(TextDocument.create(uri, "", 0, typed), edits)).toBe(`# 😀\n${NEW}`);
  expect(await preview({ scope: "file", uri })).toEqual(first);
});

test("says what is wrong with a target that is no Terraform file", async () => {
  const { preview } = await started();
  expect(await preview({ scope: "module", uri: "untitled:1" })).toEqual({
    summary: "Open a saved Terraform file to migrate it or its module.",
    files: [],
  });
});
