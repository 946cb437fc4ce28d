import { expect, test } from "vitest";
import { deepMarks } from "../../server/src/terraform/values/inspect.js";
import { Mark } from "../../server/src/terraform/values/marks.js";
import { alternatives, failures, masked, plain, run } from "./evaluate-support.js";

const setting = {
  locals: { secret: 'sensitive("s3<")', secrets: 'sensitive({ a = "one" })' },
  defaults: { on: "true", blank: '""', none: "{}" },
  files: { t: "user: ${user}\npass: ${pass}" },
};

test.each([
  ['"a:${secret}@b"', "a:***@b"],
  ['"a:${secrets.a}"', "a:***"],
  ['{ a = secret, b = "open" }.b', "open"],
  ['secret != "" ? "set" : "unset"', "set"],
  ['"%{ if secret != "" }pass: ${secret}%{ endif }"', "pass: ***"],
  ['yamlencode({ a = secret, b = "open" })', '"a": *****\n"b": "open"\n'],
  ["jsonencode([secret, 1])", "[**********,1]"],
  ["jsonencode([secrets, 1])", "[***********,1]"],
  ['templatefile("t", { user = "me", pass = secret })', "user: me\npass: ***"],
  ['templatestring("$${user}:${secret}", { user = "me" })', "me:***"],
  ['yamldecode("a: x${secret}\\nb: open").a', "x***"],
  ['yamldecode("a: x${secret}\\nb: open").b', "open"],
  ['jsondecode(sensitive("{\\"a\\": \\"x\\\\ty\\"}")).a', "***"],
])("%s masks only the secret", (expression, expected) => {
  expect(masked(run(expression, setting))).toBe(expected);
});

test("a failure does not quote a secret path", () => {
  expect(failures(run("file(secret)", setting))).toEqual(["missing-file: (sensitive) at secret"]);
});

test.each([
  ['on ? "a" : "b"', Mark.assumed],
  ['blank == "" ? "a" : "b"', Mark.assumed],
  ['"a${blank}"', Mark.assumed | Mark.placeholder],
  ['"a%{ if !on }b%{ endif }"', Mark.assumed],
  ["none.a", Mark.assumed | Mark.placeholder],
  ['try(none.a, "fallback")', Mark.assumed],
  ['try({ a = on }.b, "fallback")', Mark.none],
  ["on || true", Mark.none],
  ["[for x in [1] : x if !on]", Mark.assumed],
  ["unknown ? secret : null", Mark.sensitive],
])("%s has marks %i", (expression, marks) => {
  expect(deepMarks(run(expression, setting))).toBe(marks);
});

test.each([
  ['on ? "a" : "b"', "a", ["b"]],
  ['[for k, v in none : "env.${k}"]', [], [["env.?"]]],
  ['"env:%{ for k, v in none } ${k}%{ endfor }"', "env:", ["env: ?"]],
])("%s also shows what another input than the default gives", (expression, result, others) => {
  const value = run(expression, setting);
  expect([plain(value), alternatives(value)]).toEqual([result, others]);
});

test("a type constraint converts, drops and fills in attributes, and marks what it fills in", () => {
  const type = `object({
    given = string, tags = set(string), nulled = optional(number, 3), bare = optional(bool),
    blank = optional(string, ""), nested = optional(object({ port = optional(number, "80") }), {})
  })`;
  const value = run('{ given = 1, tags = ["b", "a", "b"], nulled = null, extra = 2 }', { type });
  expect(plain(value)).toEqual({
    given: "1",
    tags: ["a", "b"],
    nulled: 3,
    bare: null,
    blank: "",
    nested: { port: 80 },
  });
  const marks = ["given", "nulled", "bare", "blank"].map(
    (name) => value.kind === "map" && value.members.get(name)?.value.marks,
  );
  const placeholder = Mark.assumed | Mark.placeholder;
  expect(marks).toEqual([Mark.none, Mark.assumed, placeholder, placeholder]);
});

test.each([
  ['["a"]', "list(number)", 'invalid: number required at "a"'],
  ["{}", "object({ a = string })", 'invalid: attribute "a" is required at {}'],
])("%s does not fit %s", (expression, type, failure) => {
  expect(failures(run(expression, { type }))).toEqual([failure]);
});
