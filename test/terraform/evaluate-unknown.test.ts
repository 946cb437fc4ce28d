import { expect, test } from "vitest";
import { failuresIn } from "../../server/src/terraform/values/inspect.js";
import { unknownValue } from "../../server/src/terraform/values/make.js";
import type { Referent } from "../../server/src/terraform/values/value.js";
import { alternatives, failures, plain, run, textIn } from "./evaluate-support.js";

test.each([
  ['"${unknown}.example.com"', "?.example.com"],
  ["unknown + 1", "?"],
  ["[unknown && false, unknown || true, unknown && true, unknown && {}.a]", [false, true, "?", "?"]],
  ['["a${unknown}" == "", "a${unknown}" != null, "a${unknown}" == "ab"]', [false, true, "?"]],
  ['unknown ? "same" : "same"', "same"],
  ["{ a = 1, (unknown) = 2 }", { a: 1, "…": "?" }],
  ["{ a = 1, (unknown) = 2 }.b", "?"],
  ["[for x in [1, 2] : x if x == 1 || unknown]", [1, "…"]],
  ["merge({ a = 1 }, [for x in [1] : { b = x } if unknown]...)", { a: 1, "…": "?" }],
  ["max(unknown...)", "?"],
  ["can(unknown.a)", "?"],
  ["file(unknown)", "?"],
  ['file("~/values.yaml")', "?"],
  ['yamlencode({ a = unknown, b = "x${unknown}" })', '"a": ?\n"b": "x?"\n'],
  ['jsonencode([unknown, "<${unknown}"])', '[?,"\\u003c?"]'],
  ['yamldecode("a: ${unknown}\\nb: x${unknown}\\n${unknown}: 1")', { a: "?", b: "x?", "…": "?" }],
  ['yamldecode("a: |\\n  x\\n  ${unknown}\\n")', { a: "x\n?\n" }],
  ['yamldecode("a: 1\\n${unknown}\\n")', "?"],
  ['jsondecode("[${unknown}, \\"\\\\n${unknown}\\"]")', ["?", "\n?"]],
])("%s keeps what is known and does not fail", (expression, expected) => {
  const value = run(expression);
  expect(plain(value)).toEqual(expected);
  expect(failures(value)).toEqual([]);
});

test.each([
  ['unknown ? 1 : "a"', ["1", "a"]],
  ["(unknown ? { a = 1 } : { a = 2 }).a", [1, 2]],
  ["{ a = 1, b = 2 }[unknown]", [1, 2]],
  ['[for k, v in unknown : { name = "env.${k}", value = v }]', [[{ name: "env.?", value: "?" }]]],
  ["[for x in (unknown ? [1] : [2, 3]) : x * 2]", [[2], [4, 6]]],
  ["unknown[*].a", [["?"]]],
  ['try({}.a, unknown.a, "last", "never")', ["?", "last"]],
  ["yamlencode(unknown ? { a = 1 } : {})", ['"a": 1\n', "{}\n"]],
])("%s has alternatives", (expression, expected) => {
  const value = run(expression);
  expect(value.kind).toBe("unknown");
  expect(alternatives(value)).toEqual(expected);
});

test("an undecided directive is a hole that has its texts", () => {
  const { holes } = textIn(
    run('"%{ if unknown }a%{ else }b%{ endif }%{ for x in unknown }-${x}%{ endfor }"'),
  );
  expect(holes.map(alternatives)).toEqual([["a", "b"], ["-?"]]);
});

test("an item whose filter is unknown is the alternative of a part of the rest", () => {
  const value = run('[for x in ["a", "b"] : x if unknown]');
  expect(value.kind === "list" && value.rest?.map(alternatives)).toEqual([[["a"]], [["b"]]]);
});

test("reads either file that a conditional names", () => {
  const value = run('file(unknown ? "a" : "b")', { files: { a: "first", b: "second" } });
  expect(alternatives(value)).toEqual(["first", "second"]);
});

test("a reference follows the traversal, whether or not the code gives the value", () => {
  const name = run('"web"');
  const target: Referent = {
    mode: "resource",
    type: "ip",
    name: "a",
    address: "ip.a",
    read: (path) => (path.join(".") === "meta.0.name" ? name : undefined),
  };
  const values = { ip: { ...unknownValue(name.origin), reference: { target, path: [] } } };
  const read = (expression: string) => {
    const value = run(expression, { values });
    return [plain(value), value.reference?.path];
  };
  expect(read("ip.meta[0].name")).toEqual(["web", ["meta", 0, "name"]]);
  expect(read("ip.address")).toEqual(["?", ["address"]]);
});

test("a template keeps a failure as a hole, beside its text", () => {
  const value = run('"a: ${name}, b: ${file("none")}"');
  expect(plain(value)).toBe("a: ?, b: ?");
  expect(failures(value)).toEqual(["bare-name: name at name", 'missing-file: none at "none"']);
});

test("try does not catch a bare name, which Terraform rejects beforehand", () => {
  expect(failures(run('try(name, "x")'))).toEqual(["bare-name: name at name"]);
});

test("a template needs its variables also in a branch that is not taken", () => {
  const files = { t: "%{ for x in [1] }${x}%{ endfor }%{ if false }${port.number}%{ endif }" };
  const value = run('templatefile("t", {})', { files });
  expect(failures(value)).toEqual(["template-variable: port at port"]);
  expect(failuresIn(value)[0]?.call?.file.path).toBe("main.tf");
  expect(alternatives(value)).toEqual(["1"]);
});

test("unknown variables may hold any name", () => {
  const value = run('templatefile("t", unknown)', { files: { t: "port: ${port}" } });
  expect([plain(value), failures(value)]).toEqual(["port: ?", []]);
});

test("a binary file has an unknown hash, and no text", () => {
  const files = { logo: new Uint8Array([0xc3, 0x28]) };
  expect(failures(run('filemd5("logo")', { files }))).toEqual([]);
  expect(failures(run('file("logo")', { files }))).toEqual(['unreadable-file: logo at "logo"']);
});
