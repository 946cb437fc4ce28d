import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import type { CodeLens } from "vscode-languageserver";
import type { ReleaseInstance, ValuesPreview } from "../../server/src/lsp/protocol/values.js";
import { release, serverWith } from "./client.js";

async function previewing(files: Record<string, string>, file = "main.tf") {
  const client = await serverWith(files, (root) => ({
    rootUri: pathToFileURL(root).href,
    capabilities: { experimental: { tfhelmValuesPreview: true } },
  }));
  await client.open(file);
  const textDocument = { uri: client.uriOf(file) };
  const lenses = await client.rpc.sendRequest<CodeLens[]>("textDocument/codeLens", { textDocument });
  const block: unknown = lenses[0]?.command?.arguments?.[0];
  const preview = (target = block) => client.rpc.sendRequest<ValuesPreview>("tfhelm/valuesPreview", target);
  return { client, lenses, block, preview };
}

test("a client that cannot show values gets no lenses", async () => {
  const client = await serverWith({ "main.tf": release("") });
  await client.open("main.tf");
  const textDocument = { uri: client.uriOf("main.tf") };
  await expect(client.rpc.sendRequest("textDocument/codeLens", { textDocument })).rejects.toThrow(
    /Unknown method/,
  );
});

test("each release of the file has its lenses", async () => {
  const { lenses } = await previewing({
    "main.tf": `\n${release("")}`,
    "other.tf": 'resource "helm_release" "other" {}',
  });
  expect(lenses).toMatchObject([
    {
      range: { start: { line: 1 } },
      command: { command: "tfhelm.showValues", arguments: [{ name: "app" }] },
    },
    { range: { start: { line: 1 } }, command: { command: "tfhelm.render", arguments: [{ name: "app" }] } },
  ]);
});

test("follows unsaved text in a values file and in locals, and links to it", async () => {
  const { client, preview } = await previewing({
    "main.tf": release('values = [file("values.yaml"), yamlencode({ b = local.b })]'),
    "values.yaml": "a: 1\n",
    "locals.tf": "locals { b = 1 }",
  });
  let changes = 0;
  client.rpc.onNotification("tfhelm/valuesChanged", () => {
    changes++;
  });
  expect((await preview()).text).toMatch(/^a: 1 .*\nb: 1 /m);
  await client.open("values.yaml", "\na: 2\n");
  await client.open("locals.tf", "locals { b = 3 }");
  const { text, links } = await preview();
  expect(changes).toBe(1);
  expect(text).toMatch(/^a: 2 .*\nb: 3 /m);
  const link = links.find(({ uri }) => uri.endsWith("values.yaml"));
  expect(link && text.split("\n")[link.line]?.slice(link.start, link.end)).toBe("values.yaml:2");
  expect(link?.position).toEqual({ line: 1, character: 0 });

  await client.change("main.tf", "");
  expect((await preview()).text).toBe("# The module has no helm_release.app.\n");
  expect(changes).toBe(2);
});

test("tells apart the instances that different roots make", async () => {
  const call = (n: number) => `module "m" {\n source = "../lib"\n n = ${n}\n}\n`;
  const { client, block, preview } = await previewing(
    {
      "lib/main.tf": `variable "n" {}\n${release("values = [yamlencode({ n = var.n })]")}`,
      "dev/main.tf": call(1),
      "prod/main.tf": call(2),
    },
    "lib/main.tf",
  );
  const instances = await client.rpc.sendRequest<ReleaseInstance[]>("tfhelm/releaseInstances", block);
  expect(instances.map(({ address, root }) => `${address} ${root}`)).toEqual([
    "module.m.helm_release.app ../dev",
    "module.m.helm_release.app ../prod",
  ]);
  expect((await preview(instances[1])).text).toContain('"n": 2 # values main.tf:5 from ../prod/main.tf:3');
});
