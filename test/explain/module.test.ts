import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import type { ExplainResult } from "../../server/src/lsp/protocol/explain.js";
import { serverWith } from "../lsp/client.js";
import { requiring } from "../support/engine.js";
import { errorOf, fixture, report } from "./support.js";

const release = (label: string, body = "") => `resource "helm_release" "${label}" {
  name       = "${label}-name"
  namespace  = "shop"
  repository = "https://charts.example.com"
  chart      = "app"
  ${body}
}
`;
const COMMA = 'set = [{ name = "hosts", value = "a,b" }]';
const COMMA_ERROR = 'failed parsing key "hosts" with value a,b, key "b" has no value';
const NAME_IN_USE = "cannot re-use a name that is still in use";

test("puts the release's fitting finding first, and leaves out other releases'", async () => {
  const text = await report(errorOf(COMMA_ERROR), {
    "main.tf": release("other", COMMA) + release("app", COMMA),
  });
  expect(text).toMatch(
    /Place: +main\.tf:8\n +Found: +main\.tf:13 error \[set-value-comma\].*Cause:.*Also: .*\[chart-version-unpinned\]/s,
  );
  expect(text).not.toMatch(/main\.tf:[1-7]\b/);
});

test("takes the names for its commands from the instance in a called module", async () => {
  const files = {
    "main.tf":
      'module "queue" {\n  for_each = toset(["a", "b"])\n  source = "./queue"\n  name = each.key\n}\n',
    "queue/main.tf": `variable "name" {}\n${release("this").replace('"this-name"', "var.name")}`,
  };
  const text = await report(
    errorOf(NAME_IN_USE, 'module.queue["b"].helm_release.this', "queue/main.tf", 2),
    files,
  );
  expect(text).toContain("Place:   queue/main.tf:2");
  expect(text).toContain(`terraform import 'module.queue["b"].helm_release.this' shop/b`);
});

test("keeps a sensitive name out of its commands", async () => {
  const files = { "main.tf": release("app").replace('"shop"', 'sensitive("hidden")') };
  expect(await report(errorOf(NAME_IN_USE), files)).toContain("helm list --all -n NAMESPACE");
});

test.each([
  ["file and line", `Error: ${NAME_IN_USE}\n\n  on main.tf line 9:`],
  ["name", 'Error: release name "app-name": invalid release name'],
])("finds the release by %s", async (_, log) => {
  const text = await report(log, { "main.tf": release("other") + release("app") });
  expect(text).toContain('Release: helm_release.app "app-name"\n  Place:   main.tf:8');
});

test("a release of a downloaded module is not the local one with its label", async () => {
  const log = errorOf(COMMA_ERROR, "module.addons.helm_release.app", ".terraform/modules/addons/main.tf", 4);
  const text = await report(log, { "main.tf": release("app", COMMA) });
  expect(text).toContain("Place:   .terraform/modules/addons/main.tf:4");
  expect(text).not.toContain("Found:");
});

test("between modules that fit equally, only the user's own counts", async () => {
  const files = { "a/main.tf": release("app"), "b/main.tf": release("app") };
  expect(await report(errorOf(NAME_IN_USE), files, "b")).toContain("Place:   b/main.tf:1");
  expect(await report(errorOf(NAME_IN_USE), files)).toContain("-n NAMESPACE");
});

test("an error in the provider block leads to the finding there", async () => {
  const providers = `${"\n".repeat(9)}provider "helm" {\n  kubernetes {\n    config_path = "~/.kube/config"\n  }\n}\n`;
  const text = await report(fixture("pasted/unsupported-block-kubernetes-boxed.log"), {
    ...requiring(3),
    "providers.tf": providers,
  });
  expect(text).toMatch(/Found: +providers\.tf:11 error \[provider-syntax\]/);
});

test("a release in a called module leads to the root's provider block", async () => {
  const exec = 'exec = { api_version = "client.authentication.k8s.io/v1alpha1", command = "aws" }';
  const files = {
    ...requiring(3),
    "main.tf": `provider "helm" {\n  kubernetes = { ${exec} }\n}\nmodule "a" {\n  source = "./a"\n}\n`,
    "a/main.tf": release("app"),
  };
  const text = await report(
    errorOf("exec plugin: invalid apiVersion", "module.a.helm_release.app", "a/main.tf"),
    files,
  );
  expect(text).toMatch(/Found: +main\.tf:2 error \[provider-exec-api-version\]/);
});

async function explainedByServer(files: Record<string, string>) {
  const client = await serverWith(files, (root) => ({
    rootUri: pathToFileURL(root).href,
    initializationOptions: { offline: true },
  }));
  return {
    client,
    explain: () => client.rpc.sendRequest<ExplainResult>("tfhelm/explain", { output: errorOf(COMMA_ERROR) }),
  };
}

test("the language server gives the finding's place in unsaved text, and links", async () => {
  const { client, explain } = await explainedByServer({ "infra/main.tf": release("app") });
  await client.open("infra/main.tf", `\n${release("app", COMMA)}`);
  const { text, links, target } = await explain();
  expect(target).toMatchObject({ uri: client.uriOf("infra/main.tf"), position: { line: 6 } });
  const labels = links.map(({ line, start, end }) => text.split("\n")[line]?.slice(start, end));
  expect(labels.slice(0, 2)).toEqual(["infra/main.tf:2", "infra/main.tf:7"]);
});

test("the language server explains the output even when the config is broken", async () => {
  const { explain } = await explainedByServer({ "main.tf": release("app"), ".tfhelm.yaml": "rules: [" });
  expect((await explain()).text).toContain("A comma splits a set value");
});

test("a command names the chart and its repository where the code shows them", async () => {
  const log = errorOf("could not download chart: EOF");
  expect(await report(log)).toMatch(/Confirm: helm show chart CHART$/);
  expect(await report(log, { "main.tf": release("app") })).toContain(
    "Confirm: helm show chart app --repo=https://charts.example.com\n",
  );
});
