import { describe, test } from "vitest";
import { setValueBackslash } from "../../../server/src/rules/set/set-value-backslash.js";
import { setValueBrace } from "../../../server/src/rules/set/set-value-brace.js";
import { setValueCollection } from "../../../server/src/rules/set/set-value-collection.js";
import { setValueComma } from "../../../server/src/rules/set/set-value-comma.js";
import { setValueNull } from "../../../server/src/rules/set/set-value-null.js";
import { ruleTester } from "../../support/rule-tester.js";

const raw = String.raw;
const entry = (value: string, name = "a") => `set = [{ name = "${name}", value = ${value} }]`;
const block = (value: string) => `set {\n  name  = "a"\n  value = ${value}\n}`;
const withVariable = (body: string, text: string) =>
  `variable "x" {\n  ${body}\n}\nresource "helm_release" "app" {\n  ${text}\n}\n`;

describe("commas", () => {
  const check = ruleTester(setValueComma);

  test("that fail are escaped safely", () =>
    check(entry('«"x,y,z"»'), {
      severity: "error",
      safe: true,
      fixed: entry(raw`"x\\,y\\,z"`),
      values: { a: "x,y,z" },
    }));

  test("that add a key are a warning", () =>
    check(entry('«"x,b=y"»'), {
      severity: "warning",
      message: /sets "b" from the rest/,
      safe: false,
      values: { a: "x,b=y" },
    }));

  test("from join are escaped in the separator", () =>
    check(entry('«join(",", ["x", "y", "z"])»'), { fixed: entry(raw`join("\\,", ["x", "y", "z"])`) }));

  test("from a variable are escaped where it is used", () =>
    check(withVariable('default = "x,y"', entry("«var.x»")), {
      fixed: withVariable('default = "x,y"', entry(raw`replace(var.x, ",", "\\,")`)),
    }));

  test("that join an unknown list are a warning", () =>
    check(withVariable("type = list(string)", entry('«join(",", var.x)»')), {
      severity: "warning",
      fixed: withVariable("type = list(string)", entry(raw`replace(join(",", var.x), ",", "\\,")`)),
    }));

  test("between unknown parts are found", () =>
    check(withVariable("", entry('«"${var.x},${var.x}"»')), {
      fixed: withVariable("", entry('"${var.x}\\\\,${var.x}"')),
    }));

  test("in a loop are escaped without harm to its lists", () =>
    check('set = [for k, v in { a = «"x,y"», b = "{p,q}" } : { name = k, value = v }]', {
      values: { a: "x,y", b: ["p", "q"] },
    }));

  test("in a secret keep it out of the message", async () =>
    check('set_sensitive = [{ name = "a", value = «"x,hunter2=y"» }]', { message: /^(?!.*hunter2)/ }));

  test("in an item of set_list split it", () =>
    check('set_list = [{ name = "a", value = [«"x,y"», "z"] }]', { values: { a: ["x,y", "z"] } }));

  test.each(['"{x,y}"', '"x,"', raw`"x\\,y"`, '"{${join(",", var.x)}}"', 'join(",", ["x"])', "var.x"])(
    "accepts %s",
    (value) => check(withVariable("", entry(value))),
  );

  test("accepts further keys of the same section", () => check(entry('"1,a.c=2"', "a.b")));
});

describe("braces", () => {
  const check = ruleTester(setValueBrace);

  test("escapes JSON that is an annotation", () =>
    check(entry(raw`«"{\"a\":1,\"b\":2}"»`, "podAnnotations.x"), {
      values: { podAnnotations: { x: '{"a":1,"b":2}' } },
    }));

  test("escapes encoded JSON, backslashes included", () =>
    check(entry('«jsonencode({ a = "<", b = 2 })»', "podAnnotations.x"), {
      values: { podAnnotations: { x: raw`{"a":"\u003c","b":2}` } },
    }));

  test("leaves the choice between text and a map to the user", () =>
    check(entry("«jsonencode({ b = 1 })»"), { fix: /through values/, values: { a: { b: 1 } } }));

  test("escapes a Go template", () =>
    check(entry('«"{{ .Release.Name }}"»'), { values: { a: "{{ .Release.Name }}" } }));
  test("finds a list that never ends", () =>
    check(entry('«"{x"»'), { severity: "error", values: { a: "{x" } }));
  test("explains {}", () => check(entry('«"{}"»'), { message: /one empty string/ }));
  test.each(['"{x,y}"', raw`"{--a=1\\,2,--b}"`, '"x{y}"', '"{10.0.0.0/8,http://a}"'])("accepts %s", (value) =>
    check(entry(value)),
  );
});

describe("lists and maps", () => {
  const check = ruleTester(setValueCollection);

  test("a block becomes set_list", () =>
    check(block('«["x", "y"]»'), { fixed: block('["x", "y"]').replace("set", "set_list") }));

  test("an item moves to set_list", () =>
    check(entry('«["x", "y"]»'), {
      fixed: 'set_list = [\n  {\n    name  = "a"\n    value = ["x", "y"]\n  },\n]',
    }));

  test("a list that set_list would change goes through values", () =>
    check(block('«["x,y", "1"]»'), { values: { a: ["x,y", "1"] } }));

  test("a map goes through values, and other entries stay", () =>
    check('set = [\n  { name = "a.b", value = «{ c = 1 }» },\n  { name = "d", value = "e" },\n]', {
      values: { a: { b: { c: 1 } }, d: "e" },
    }));

  test("the type of a variable is enough", () =>
    check(withVariable("type = map(string)", entry("«var.x»")), { severity: "error" }));
  test("an encoded list is text", () =>
    check(entry('«jsonencode(["x", "y"])»'), { values: { a: ["x", "y"] } }));
  test("set_list needs a list", () =>
    check('set_list = [{ name = "a", value = «"x"» }]', { message: /list of string required/ }));
  test("accepts JSON as an annotation", () => check(entry('jsonencode(["x"])', "service.annotations.a")));
  test("accepts an IPv6 address", () => check(entry('"[::]"')));
});

describe("null", () => {
  const check = ruleTester(setValueNull);

  test("is an empty string on provider 3", () =>
    check(entry("«null»"), { severity: "warning", values: { a: null } }));
  test("fails on provider 2", () => check(block("«null»"), { severity: "error" }));
  test("is accepted as a default", () => check(withVariable("default = null", entry("var.x"))));
});

describe("backslashes", () => {
  const check = ruleTester(setValueBackslash);

  test("are doubled", () => check(entry(raw`«"^\\d+\\.x$"»`), { values: { a: raw`^\d+\.x$` } }));
  test.each([raw`"a\\.b"`, raw`"a\\\\d"`, raw`"a\nb"`])("accepts %s", (value) => check(entry(value)));
});

describe("a value in a branch that is not taken", () => {
  const either = (whenTrue: string) => withVariable("default = false", entry(`«var.x ? ${whenTrue} : "c"»`));

  test("has its commas escaped", () =>
    ruleTester(setValueComma)(either('"a,b"'), {
      severity: "warning",
      message: /in one branch of the conditional/,
      fixed: either(raw`"a\\,b"`).replace(/[«»]/g, ""),
    }));
  test("has its brace found", () => ruleTester(setValueBrace)(either('"{{ .Release.Name }}"')));
  test("is not null", () =>
    ruleTester(setValueNull)(withVariable("default = true", entry('var.x ? "a" : «null»')), {
      message: /empty string where this branch is taken/,
    }));
  test("may be null where a loop drops the entry", () =>
    ruleTester(setValueNull)(
      withVariable(
        "default = true",
        'set = [for s in [{ name = "a", value = var.x ? "b" : null }] : s if s.value != null]',
      ),
    ));
  test("may pass on what its condition has tested", () =>
    ruleTester(setValueComma)(
      withVariable('default = "a,b"', entry('strcontains(var.x, ",") ? "{${var.x}}" : var.x')),
    ));
});

describe("jsonencode of an unknown value", () => {
  const encoded = (type: string, name = "a") =>
    withVariable(`type = ${type}`, entry("«jsonencode(var.x)»", name));

  test("moves to values when it is a list", () =>
    ruleTester(setValueCollection)(encoded("list(string)"), {
      severity: "warning",
      titles: ["Give it through values with yamlencode"],
    }));
  test("is escaped as an annotation", () =>
    ruleTester(setValueComma)(encoded("list(string)", "podAnnotations.a"), {
      titles: ["Escape the commas"],
    }));
  test("starts with a brace when it is a map", () => ruleTester(setValueBrace)(encoded("map(string)")));
  test.each(["string", "any"])("is accepted for the type %s", async (type) => {
    for (const rule of [setValueCollection, setValueComma, setValueBrace])
      await ruleTester(rule)(encoded(type).replace(/[«»]/g, ""));
  });
});
