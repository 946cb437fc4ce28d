import { describe, expect, test } from "vitest";
import { providerSyntax } from "../../../server/src/rules/provider/provider-syntax.js";
import { ruleTester } from "../../support/rule-tester.js";
import {
  block,
  call,
  locked,
  marking,
  ON_2,
  ON_3,
  provider,
  release,
  SET_BLOCK,
  SET_LIST,
  versions,
} from "./support.js";

const check = ruleTester(providerSyntax);
const on3 = (main: string) => ({ ...ON_3, "main.tf": main });
const on2 = (main: string) => ({ ...ON_2, "main.tf": main });
const output = (value: string) => block('output "o"', `value = ${value}`);

describe("under provider 3", () => {
  test("reports the blocks of one kind once", () =>
    check(on3(release(`${marking("set", SET_BLOCK)}\n\n${SET_BLOCK.replace('"a"', '"b"')}`)), {
      message: /^Plan will fail: the constraint "~> 3.0" selects Helm provider 3, which has no set block/,
      values: { a: 1, b: 1 },
    }));

  test("takes the major from the lock file", () =>
    check(
      { ...versions('">= 2"'), ...locked("3.0.2"), "main.tf": release(marking("set", SET_BLOCK)) },
      { message: /the lock file selects Helm provider 3\.0\.2/ },
    ));

  test("converts a dynamic block of a template", () =>
    check(
      on3(
        block(
          'data "helm_template" "app"',
          '«dynamic "set"» {\n  for_each = { a = 1 }\n  content {\n    name  = set.key\n    value = set.value\n  }\n}',
        ),
      ),
      { titles: ["Write it as set = […]"] },
    ));

  test.each(["«registry» {", "«registries» {", "«registry» = {"])("makes a list of %s }", (header) =>
    check(on3(provider(`${header}\n  url = "oci://r"\n}`)), {
      fixed: provider('registries = [\n  {\n    url = "oci://r"\n  },\n]'),
    }),
  );

  test("mends a block inside an object", () =>
    check(on3(provider('kubernetes = {\n  «exec» {\n    command = "aws"\n  }\n}')), {
      fixed: provider('kubernetes = {\n  exec = {\n    command = "aws"\n  }\n}'),
      safe: true,
    }));

  test("joins repeated arguments, in order", () =>
    check(
      on3(
        release(
          `${SET_LIST}\n# later\n«set» = { name = "a", value = "2" }\n«set» = [for k in ["b"] : { name = k, value = k }]`,
        ),
      ),
      { message: /already set above/, values: { a: 2, b: "b" } },
    ));

  test.each([
    ['«set» = { name = "a", value = "1" }', { a: 1 }],
    ['«set» = { "a.b" = "1", c = "x" }', { a: { b: 1 }, c: "x" }],
  ])("makes a list of %s", (body, values) => check(on3(release(body)), { values }));

  test("takes an object out of its list", () =>
    check(on3(release('«postrender» = [{\n  binary_path = "k"\n}]')), {
      fixed: release('postrender = {\n  binary_path = "k"\n}'),
    }));

  test("gives timeouts its equals sign", () =>
    check(on3(release('«timeouts» {\n  create = "9m"\n}')), {
      fixed: release('timeouts = {\n  create = "9m"\n}'),
    }));

  test("removes the index of metadata", () =>
    check(on3(release() + output("«helm_release.app.metadata.0».name")), {
      fixed: release() + output("helm_release.app.metadata.name"),
    }));

  test("follows metadata into a caller that has no release", () =>
    check(
      {
        ...on3(`${call("m")}locals {\n  m = module.m.o\n}\n${output("«local.m[0]».name")}`),
        "m/main.tf": release() + output("helm_release.app.metadata"),
      },
      { message: /metadata is one object/ },
    ));

  test("warns where try hides the failure", () =>
    check(on3(release() + output("try(«helm_release.app.metadata[0]».name, null)")), {
      severity: "warning",
      message: /^This always gives the fallback/,
    }));
});

describe("under provider 2", () => {
  test("converts a list", () =>
    check(on2(release(marking("set", SET_LIST))), { fixed: release(SET_BLOCK), values: { a: 1 } }));

  test("converts each of two lists", () =>
    check(on2(release(`«set» = [{ name = "b", value = "2" }]\n${marking("set", SET_LIST)}`)), {
      values: { a: 1, b: 2 },
    }));

  test.each([
    'kubernetes = {\n  «exec» {\n    command = "aws"\n  }\n}',
    'kubernetes {\n  «exec» = {\n    command = "aws"\n  }\n}',
    '«kubernetes» = { exec = { command = "aws" } }',
  ])("converts %s", (body) =>
    check(on2(provider(body)), { fixed: provider('kubernetes {\n  exec {\n    command = "aws"\n  }\n}') }),
  );

  test("adds the index of metadata, also in a loop", () =>
    check(on2(release("count = 2") + output("[for r in helm_release.app : «r.metadata.name»]")), {
      fixed: release("count = 2") + output("[for r in helm_release.app : r.metadata[0].name]"),
    }));

  test("heeds the constraint of a sibling", () =>
    check({
      "main.tf": call("a") + call("b"),
      "a/main.tf": release(marking("set", SET_LIST)),
      "b/versions.tf": ON_2["versions.tf"],
    }));
});

test("reports the blocks of code that mixes both syntaxes under no constraint", () =>
  check(provider("kubernetes = {}") + release(marking("set", SET_BLOCK)), {
    message: /init selects Helm provider 3/,
  }));

test.each([
  ["blocks under 2", on2(release(SET_BLOCK))],
  ["a list under 3", on3(release(SET_LIST))],
  ["blocks where only the constraint is wrong", { ...versions('">= 2"'), "main.tf": release(SET_BLOCK) }],
  ["migrated code with a stale lock file", { ...on3(release(SET_LIST)), ...locked("2.17.0") }],
  ["an empty default", on3(`variable "s" {\n  default = {}\n}\n${release("set = var.s")}`)],
  [
    "JSON",
    { ...ON_2, "main.tf.json": '{"resource":{"helm_release":{"a":{"set":[{"name":"a","value":"1"}]}}}}' },
  ],
  [
    "references for both majors",
    on3(release() + output("try(helm_release.app.metadata[0].name, helm_release.app.metadata.name)")),
  ],
  ["a splat", on2(release() + output("helm_release.app.metadata[*].name"))],
  [
    "the kubernetes provider's blocks and metadata",
    on3(
      `${block('provider "kubernetes"', "exec {\n}")}${release("namespace = kubernetes_namespace.n.metadata[0].name")}`,
    ),
  ],
])("accepts %s", async (_, files) => expect(await check(files)).toEqual([]));
