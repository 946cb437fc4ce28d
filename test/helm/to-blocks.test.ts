import { expect, test } from "vitest";
import { providerSyntax } from "../../server/src/rules/provider/provider-syntax.js";
import { ON_2, provider, release } from "../rules/provider/support.js";
import { ruleTester } from "../support/rule-tester.js";

const check = ruleTester(providerSyntax);
const converts = (before: string, after: string, values?: unknown) =>
  check({ ...ON_2, "main.tf": before }, { fixed: after, values });

test("keeps each comment with its entry", () =>
  converts(
    release(`«set» = [
  # first
  {
    name  = "a" # why
    value = "1"
    # type = "string"
  },
  { name : "b", "value" = "2" }, # second
]`),
    release(`# first
set {
  name  = "a" # why
  value = "1"
  # type = "string"
}

set {
  name  = "b"
  value = "2"
} # second`),
  ));

test("makes a dynamic block of each list that is not written out", () =>
  converts(
    release('«set» = concat([for k in ["a"] : { name = k, value = 1 }], var.more)'),
    release(`dynamic "set" {
  for_each = [for k in ["a"] : { name = k, value = 1 }]
  content {
    name  = set.value.name
    value = set.value.value
  }
}

dynamic "set" {
  for_each = var.more
  content {
    name  = set.value.name
    value = set.value.value
    type  = try(set.value.type, null)
  }
}`),
    { a: 1 },
  ));

test("leaves the lines of a heredoc alone", () =>
  check(
    {
      ...ON_2,
      "main.tf": release('«set» = [{\n  name  = "a"\n  value = <<T\nx\nT\n}]').replace("  x\n  T", " x\nT"),
    },
    { values: { a: " x\n" } },
  ));

test("keeps CRLF line ends", () => {
  const crlf = (body: string) => release(body).replaceAll("\n", "\r\n");
  return converts(crlf('«postrender» = { binary_path = "k" }'), crlf('postrender {\n  binary_path = "k"\n}'));
});

test("removes an empty list", () => converts(release("«set» = []"), release()));

test("names the blocks of registries", () =>
  converts(provider('«registries» = [{ url = "u" }]'), provider('registry {\n  url = "u"\n}')));

test.each([provider("«kubernetes» = var.cluster"), release('«set» = { "a.b" = 1 }')])(
  "has no fix where the keys are not known: %s",
  async (main) => expect((await check({ ...ON_2, "main.tf": main }))[0]?.fixes).toEqual([]),
);
