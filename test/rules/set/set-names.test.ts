import { describe, test } from "vitest";
import { setConflict } from "../../../server/src/rules/set/set-conflict.js";
import { setDuplicate } from "../../../server/src/rules/set/set-duplicate.js";
import { setListIndex } from "../../../server/src/rules/set/set-list-index.js";
import { setNameEquals } from "../../../server/src/rules/set/set-name-equals.js";
import { setNameInvalid } from "../../../server/src/rules/set/set-name-invalid.js";
import { setOverridesValue } from "../../../server/src/rules/set/set-overrides-value.js";
import { setType } from "../../../server/src/rules/set/set-type.js";
import { ruleTester } from "../../support/rule-tester.js";

/** Each argument is a name, and a value after " → ". */
const pairs = (entries: string[]) => entries.map((entry) => [...entry.split(" → "), "v"]);
const list = (...entries: string[]) =>
  `set = [\n${pairs(entries)
    .map(([name, value]) => `  { name = "${name}", value = "${value}" },\n`)
    .join("")}]`;
const blocks = (...entries: string[]) =>
  pairs(entries)
    .map(([name, value]) => `set {\n  name  = "${name}"\n  value = "${value}"\n}`)
    .join("\n");

describe("an equals sign", () => {
  const check = ruleTester(setNameEquals);

  test("moves its value over a filler", () =>
    check(list("«a.b=debug» → true"), { message: /"debug=true"/, fixed: list("a.b → debug") }));
  test("at the end is removed", () => check(list("«a=»"), { fixed: list("a") }));
  test("is accepted before a flag", () => check(list("args[0]=--level")));
  test("is accepted when escaped", () => check(list("a\\\\=b")));
});

describe("an invalid name", () => {
  const check = ruleTester(setNameInvalid);

  test.each([".Values.a.b", "--set a.b", "a.b ", "a.b:", "a..b", "a.b.", ".a.b"])("%j is mended", (name) =>
    check(list(`«${name}»`), { values: { a: { b: "v" } } }),
  );
  test("with a comma fails", () => check(list("«a,b»"), { severity: "error" }));
  test.each(["values.a", "a b", "a:b"])("accepts %j", (name) => check(list(name)));
});

describe("list indexes", () => {
  const check = ruleTester(setListIndex);

  test("after a dot become brackets", () =>
    check(list("a«.0».b", "a«.1».b"), { values: { a: [{ b: "v" }, { b: "v" }] } }));
  test("lose the dot before a bracket", () => check(list("a«.[0]»"), { values: { a: ["v"] } }));
  test("that are negative crash provider 3", () =>
    check(list("«a[-1]»"), { severity: "error", message: /crash/ }));
  test("that leave a gap are found", () =>
    check(list("a[0]", "«a[3]»"), { message: /2 null items: nothing sets index 1/ }));
  test("reach into a list from values", () => check(`values = ["a: [1, 2]"]\n${list("a[2]")}`));
  test("may be filled by an unknown document", () => check(`values = [var.more]\n${list("a[2]")}`));
  test.each(["tcp.8080", "udp.53", "a[0].b"])("accepts %s", (name) => check(list(name)));
});

describe("duplicates", () => {
  const check = ruleTester(setDuplicate);

  test("the last wins on provider 3", () =>
    check(list("«a» → 1", "a → 2"), { message: /also set on line 9, and the last one wins/ }));
  test("the first can win on provider 2", () => check(blocks("a → 1", "«a» → 2"), { message: /checksum/ }));
  test("the same value is a hint", () => check(list("«a»", "a"), { severity: "hint", fixed: list("a") }));
  test("overriding through concat is accepted", () =>
    check('set = concat([{ name = "a", value = "1" }], [{ name = "a", value = "2" }])'));
});

describe("conflicts", () => {
  const check = ruleTester(setConflict);

  test("a key below a value crashes provider 3", () =>
    check(list("a", "«a.b»"), { message: /crash.*leads through a string/ }));
  test("an empty key in values is in the way", () =>
    check(`values = ["a:"]\n${blocks("«a.b»")}`, { message: /^Apply will fail.*a null/ }));
  test("a value over a map drops it", () => check(list("a.b", "«a»"), { severity: "warning" }));
  test("null over a map is accepted", () => check(list("a.b", "a → null")));
});

describe("overrides", () => {
  const check = ruleTester(setOverridesValue);

  test("of another value are a hint", () =>
    check(`values = ["a: 3"]\n${list("«a» → 1")}`, { severity: "hint" }));
  test.each(["a: 1", "a: ''", "b: 3"])("accepts %s", (yaml) =>
    check(`values = ["${yaml}"]\n${list("a → 1")}`),
  );
});

describe("type", () => {
  const check = ruleTester(setType);
  const typed = (name: string, value: string, type: string) =>
    `set = [{ name = "${name}", value = "${value}", type = ${type} }]`;

  test("in the wrong case is mended", () =>
    check(typed("a", "1", '«"String"»'), { severity: "error", values: { a: "1" } }));
  test("literal does not split a name", () =>
    check(typed("a.b", "x,y", '«"literal"»'), { severity: "warning", values: { a: { b: "x,y" } } }));
  test("literal that works is info", () => check(typed("a", "x", '«"literal"»'), { severity: "info" }));
  test("string is accepted", () => check(typed("a", "1", '"string"')));
});
