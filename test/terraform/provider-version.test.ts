import { expect, test } from "vitest";
import { providerRequirements } from "../../server/src/terraform/provider-version.js";
import { admitsMajor } from "../../server/src/terraform/version-constraint.js";
import { textOf } from "../../server/src/text/source.js";
import { instanceWith } from "./workspace-fixture.js";

test.each([
  ["~> 2", [2]],
  ["~> 2.9", [2]],
  ["~>2.9.1", [2]],
  ["2.17.0", [2]],
  ["= 3.0.0-pre1", [3]],
  [">= 2.9", [2, 3]],
  ["> 2", [2, 3]],
  [">= 2.9, < 3", [2]],
  ["<= 3", [1, 2, 3]],
  ["> 2.1.0, < 2.1.1", []],
  [">= 3, != 3.0.0", [3]],
  ["^2", [1, 2, 3]],
])("%s admits the majors %j", (constraint, majors) => {
  expect([1, 2, 3].filter((major) => admitsMajor(constraint, major))).toEqual(majors);
});

const requires = (entry: string) => `terraform {\n required_providers {\n ${entry}\n }\n}\n`;

test("collects the root's lock, and constraints from the module, its callers and provider blocks", () => {
  const instance = instanceWith(
    {
      ".terraform.lock.hcl": 'provider "registry.opentofu.org/hashicorp/helm" {\n version = "2.17.0"\n}',
      "main.tf": `${requires('helm = "< 3"')}provider "helm" { version = "~> 2.0" }\nmodule "m" { source = "./m" }`,
      "m/.terraform.lock.hcl": 'provider "registry.terraform.io/hashicorp/helm" {\n version = "3.0.2"\n}',
      "m/main.tf": requires('charts = { source = "HashiCorp/helm", version = ">= 2" }'),
    },
    "m",
  );
  const { locked, constraints } = providerRequirements(instance, "hashicorp/helm");
  expect(locked?.version).toBe("2.17.0");
  expect(constraints.map((each) => [textOf(each.span), each.from, each.admits(3)])).toEqual([
    ['">= 2"', "required_providers", true],
    ['"< 3"', "required_providers", false],
    ['"~> 2.0"', "provider", false],
  ]);
});

test("an override replaces a requirement, and another provider's is ignored", () => {
  const instance = instanceWith({
    "main.tf": requires('helm = { version = "~> 2.0" }\n other = { source = "acme/helm", version = "1.0" }'),
    "override.tf": requires('helm = { version = "~> 3.0" }'),
  });
  expect(providerRequirements(instance, "hashicorp/helm").constraints.map(({ text }) => text)).toEqual([
    "~> 3.0",
  ]);
});
