import { expect, test } from "vitest";
import { checkFully } from "../../server/src/engine/check-paths.js";
import { select } from "../../server/src/engine/selection.js";
import { releasesUnder } from "../../server/src/features/values/releases.js";
import { toPlain } from "../../server/src/helm/values/tree.js";
import { engineWith } from "../support/engine.js";

const FILES = {
  ".tfhelm.yaml": 'environments: ["env/*/terraform.tfvars", "extra-*.tfvars"]',
  "main.tf": 'variable "hosts" {}\nmodule "m" {\n  source = "./m"\n  hosts = var.hosts\n}\n',
  "m/main.tf":
    'variable "hosts" {}\nresource "helm_release" "a" {\n  chart = var.c\n  set = [{ name = "hosts", value = var.hosts }]\n}\n',
  "env/dev/terraform.tfvars": 'hosts = "a"',
  "env/prod/terraform.tfvars": 'hosts = "a,b"',
  "env/uat/terraform.tfvars": 'hosts = "a"',
  "extra-uat.tfvars": 'hosts = "c,d"',
};

async function findingsIn(environment?: string) {
  const { engine, root } = engineWith(FILES, { environment });
  return (await checkFully(engine, select(engine, [root]))).map(({ rule, environments, fixes }) => [
    rule,
    environments,
    fixes.length,
  ]);
}

test("a finding is given once, with the environments that it affects", async () => {
  expect(await findingsIn()).toEqual([["set-value-comma", ["prod", "uat"], 1]]);
});

test("one environment can be picked", async () => {
  expect(await findingsIn("dev")).toEqual([]);
  const { engine, root } = engineWith(FILES, { environment: "dev" });
  expect(releasesUnder(engine, root).map(({ values }) => toPlain(values).values)).toEqual([{ hosts: "a" }]);
});

test("an unknown environment is named, with the nearest", async () => {
  await expect(findingsIn("prd")).rejects.toThrow('There is no environment "prd". Did you mean "prod"?');
});
