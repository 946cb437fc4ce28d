import { describe, expect, test } from "vitest";
import { providerArgumentTooNew } from "../../../server/src/rules/provider/provider-argument-too-new.js";
import { providerConstraint } from "../../../server/src/rules/provider/provider-constraint.js";
import { ruleTester } from "../../support/rule-tester.js";
import {
  block,
  call,
  locked,
  marking,
  ON_2,
  provider,
  release,
  SET_BLOCK,
  SET_LIST,
  versions,
} from "./support.js";

const BLOCKS = { "main.tf": release(SET_BLOCK) };

describe("provider-constraint", () => {
  const check = ruleTester(providerConstraint);

  test.each([
    [">= 2.9", ">= 2.9, < 3.0"],
    [">= 2.9, < 4", ">= 2.9, < 3.0"],
  ])("caps %s", (before, after) =>
    check(
      { ...versions(`«"${before}"»`), ...BLOCKS },
      {
        severity: "warning",
        message: /admits Helm provider 3, which rejects the set block in main\.tf on line 5/,
        safe: true,
        fixed: versions(`"${after}"`),
      },
    ),
  );

  test("reports a root's constraint once, and migrates its modules together", () =>
    check(
      {
        ...versions('«">= 2"»'),
        "main.tf": call("a") + call("b"),
        "a/main.tf": BLOCKS["main.tf"],
        "b/main.tf": provider("kubernetes {}"),
      },
      {
        fix: /^Migrate/,
        fixed: {
          ...versions('">= 3.1"'),
          "a/main.tf": release('set = [\n  {\n    name  = "a"\n    value = "1"\n  },\n]'),
          "b/main.tf": provider("kubernetes = {}"),
        },
      },
    ));

  const HELM = 'helm = {\n  source  = "hashicorp/helm"\n  version = "< 3.0"\n}';
  const required = (body: string) => block("terraform", block("required_providers", body).trimEnd());

  test("adds a constraint where there is none", () =>
    check(
      { "main.tf": release(marking("set", SET_BLOCK)), "terraform.tfvars": "" },
      { severity: "warning", fixed: `${required(HELM)}\n${release(SET_BLOCK)}` },
    ));

  test("is info, and left to the user, in a module whose root may hold the version", () =>
    check(release(marking("set", SET_BLOCK)), { severity: "info", fixed: {} }));

  test("adds a version to an entry without one", () =>
    check(
      {
        "v.tf": required('helm = {\n  source = "hashicorp/helm"\n}'),
        "main.tf": release(marking("set", SET_BLOCK)),
      },
      { fixed: { "v.tf": required(HELM) } },
    ));

  test("counts a reference to metadata", () =>
    check({
      ...versions('«">= 2"»'),
      "main.tf": release() + block('output "o"', "value = helm_release.app.metadata[0]"),
    }));

  test("is info while the lock file holds 2", () =>
    check({ ...versions('«">= 2"»'), ...locked("2.17.0"), ...BLOCKS }, { severity: "info" }));

  test("is info where init picks the right major", () =>
    check(
      { ...versions('«">= 2, < 4"»'), "main.tf": release(SET_LIST) },
      { severity: "info", fixed: versions('">= 3.0, < 4"') },
    ));

  test("reports a lock file that the constraint rules out", () =>
    check(
      { ...versions('«"~> 2.17"»'), ...locked("2.12.1"), ...BLOCKS },
      { severity: "error", message: /selects Helm provider 2\.12\.1/ },
    ));

  test("reports constraints that exclude each other", () =>
    check(
      { ...versions('«"~> 3.0"»'), "main.tf": call("a"), "a/main.tf": release() + ON_2["versions.tf"] },
      { severity: "error", message: /meets "~> 3.0" and "~> 2.17" in a\/main\.tf on line 7/ },
    ));

  const open = versions('">= 2"')["versions.tf"] + release(SET_BLOCK);
  test.each([
    ["a cap in the caller", { ...ON_2, "main.tf": call("a"), "a/main.tf": open }],
    [
      "a cap in a sibling",
      { "main.tf": call("a") + call("b"), "a/main.tf": open, "b/v.tf": ON_2["versions.tf"] },
    ],
    [
      "a cap in a child that is switched off",
      { "main.tf": open + call("b", "count = 0"), "b/v.tf": ON_2["versions.tf"] },
    ],
    [
      "a cap in an installed module",
      {
        "main.tf": open + block('module "r"', 'source = "acme/addons/aws"'),
        ".terraform/modules/modules.json": '{"Modules":[{"Key":"r","Dir":".terraform/modules/r"}]}',
        ".terraform/modules/r/versions.tf": ON_2["versions.tf"],
      },
    ],
    ["code that fits both", { ...versions('">= 2"'), "main.tf": release() }],
    ["provider 3's syntax with no constraint", { "main.tf": release(SET_LIST) }],
    ["a syntax error under the locked major", { "main.tf": open, ...locked("3.0.2") }],
    ["another provider named helm", { "v.tf": required('helm = { source = "acme/helm" }'), ...BLOCKS }],
  ])("is silent on %s", async (_, files) => expect(await check(files)).toEqual([]));
});

describe("provider-argument-too-new", () => {
  const check = ruleTester(providerArgumentTooNew);

  test.each([
    ["2.14.1", /needs Helm provider 2\.15 or later, but the lock file selects 2\.14\.1/],
    ["3.0.2", /needs Helm provider 3\.1 or later/],
  ])("reports upgrade_install under %s", (version, message) =>
    check({ ...locked(version), "main.tf": release("«upgrade_install» = true") }, { message }),
  );

  test("looks inside blocks", () =>
    check(
      { ...versions('"~> 2.5.0"'), "main.tf": provider('kubernetes {\n  «proxy_url» = "p"\n}') },
      { message: /"~> 2.5.0" rules that out/ },
    ));

  test("reports a data source, and not what is in it too", () =>
    check({ ...locked("2.1.0"), "data.tf": block('«data "helm_template" "t"»', "set_list {\n}") }));

  test.each([locked("2.15.0"), locked("3.1.0"), versions('"~> 2.0"'), {}])("accepts it under %j", (files) =>
    check({ ...files, "main.tf": release("upgrade_install = true") }),
  );
});
