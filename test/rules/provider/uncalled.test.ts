import path from "node:path";
import { describe, expect, test } from "vitest";
import { chartVersionInvalid } from "../../../server/src/rules/chart/chart-version-invalid.js";
import { providerConstraint } from "../../../server/src/rules/provider/provider-constraint.js";
import { providerLeftover } from "../../../server/src/rules/provider/provider-leftover.js";
import { engineWith } from "../../support/engine.js";
import { ruleTester } from "../../support/rule-tester.js";
import { call, marking, ON_2, ON_3, provider, release, SET_BLOCK, versions } from "./support.js";

describe("a module that nothing calls", () => {
  const remote = (version: string) =>
    release(`repository = "https://charts.example.com"\nversion = ${version}`);
  const REPOSITORY =
    '«data "helm_repository" "a"» {\n  name = "a"\n  url  = "https://charts.example.com"\n}\n';

  test.each(["app", "modules/app", "modules/search/modules/app"])(
    "in %s has the provider of the root above",
    (folder) => ruleTester(chartVersionInvalid)({ ...ON_2, [`${folder}/main.tf`]: remote('""') }),
  );

  test.each([
    ["under a root on provider 3", { ...ON_3, "app/main.tf": remote('«""»') }],
    ["that is a root itself", { ...ON_2, "app/main.tf": provider("") + remote('«""»') }],
  ])("%s has the newest provider", (_, files) =>
    ruleTester(chartVersionInvalid)(files, { severity: "error" }),
  );

  test.each([
    ['"~> 1.3"', "info"],
    ['">= 1.3"', "warning"],
  ] as const)("has its leftovers under a root with %s as %s", (constraint, severity) =>
    ruleTester(providerLeftover)({ ...versions(constraint), "app/main.tf": REPOSITORY }, { severity }),
  );

  test("leaves the constraint to the root above if it has only provider blocks", () =>
    ruleTester(providerConstraint)(
      { ...ON_2, "providers/helm.tf": provider("«kubernetes» {\n}") },
      { severity: "info", fixed: {} },
    ));
});

test("a missing constraint is one finding for a root and its modules", () =>
  ruleTester(providerConstraint)(
    {
      "main.tf": provider("") + call("a") + call("b"),
      "a/main.tf": marking("set", release(SET_BLOCK)),
      "b/main.tf": release(SET_BLOCK),
    },
    { severity: "warning" },
  ));

test.each([
  ["live/prod/app/terragrunt.hcl", "info"],
  ["root.hcl", "info"],
  ["modules/app/terragrunt.hcl", "info"],
  ["live/prod/app/other.hcl", "info"],
  ["modules/app/terraform.tfvars", "warning"],
] as const)("beside %s, a missing constraint is %s", (file, severity) => {
  const { engine, root } = engineWith({
    [file]: "",
    "modules/app/main.tf": provider("") + release(SET_BLOCK),
  });
  const findings = engine.check(path.join(root, "modules/app"));
  const finding = findings.find(({ rule }) => rule === providerConstraint.id);
  expect(finding?.severity).toBe(severity);
  expect(finding?.fixes.some(({ preferred }) => preferred)).toBe(severity === "warning");
});
