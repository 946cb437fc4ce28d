import { test } from "vitest";
import { valuesMergeShallow } from "../../../server/src/rules/values/values-merge-shallow.js";
import { beside } from "../../support/rule-fixtures.js";
import { ruleTester } from "../../support/rule-tester.js";

const check = ruleTester(valuesMergeShallow);
const BASE = 'locals {\n  base = { image = { repository = "app", pullPolicy = "Always" } }\n}';
const merging = (later: string, blocks = "") =>
  beside(`${BASE}\n${blocks}`, `values = [yamlencode(merge(local.base, ${later}))]`);

test("warns of keys that are written for this release and can never apply", () =>
  check(merging('{ «image» = { tag = "v2" } }'), {
    severity: "warning",
    message: /^Helm never gets "image\.repository" and 1 more, given on line 2: merge\(\) replaces/,
  }));

test("hints where the earlier map has other readers", () =>
  check(merging('{ «image» = { tag = "v2" } }', 'output "base" {\n  value = local.base\n}'), {
    severity: "hint",
  }));

test("hints where a variable brings the later map", () =>
  check(merging("var.extra", 'variable "extra" {\n  default = { «image» = { tag = "v2" } }\n}'), {
    severity: "hint",
  }));

test("looks below the top level, and past a map in between", () =>
  check(
    "values = [yamlencode({ a = merge({ b = { c = { d = 1 } } }, { b = { c = { e = 1 } } }, { «b» = { c = { e = 2 } } }) })]",
    {
      message: /"a\.b\.c\.d"/,
    },
  ));

test.each([
  merging('{ image = merge(local.base.image, { tag = "v2" }) }'),
  merging("{ image = {} }"),
  merging("{ image = null }"),
  merging("{ image = { enabled = false } }"),
  'values = [yamlencode(merge({ a = { type = "RollingUpdate", maxSurge = 1 } }, { a = { type = "Recreate" } }))]',
  merging("{ replicaCount = 2 }"),
  merging('{ image = merge(var.image, { tag = "v2" }) }', 'variable "image" {}'),
  'values = [yamlencode(merge({ a = { b = 1 } }, { a = { c = 1 } }))]\nset = [{ name = "a.b", value = "2" }]',
])("accepts %j", (text) => check(text));
