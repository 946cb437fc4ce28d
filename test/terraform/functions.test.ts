import { expect, test } from "vitest";
import { deepMarks, failuresIn, partsOf } from "../../server/src/terraform/values/inspect.js";
import { Mark } from "../../server/src/terraform/values/marks.js";
import type { Run } from "../../server/src/terraform/values/text.js";
import { textOf } from "../../server/src/text/source.js";
import { plain, valueOf } from "./function-support.js";

function runsOf(expression: string): Run[] {
  const value = valueOf(expression);
  if (value.kind !== "string") throw new Error(`${expression} gives a value of kind ${value.kind}`);
  return value.text.runs.filter((run) => run.text !== "");
}

test.each<[string, unknown]>([
  ['format("%s.%s:%d", unknown, "example.com", unknown)', "?.example.com:?"],
  ['format("%q", "a${unknown}")', '"a?"'],
  ['join(",", ["a", unknown])', "a,?"],
  ['join(",", concat(unknown, ["a"]))', "?"],
  ['replace("${unknown}.io/a.b", ".", "_")', "?_io/a_b"],
  ['replace("v1-${unknown}", "/^v/", "")', "1-?"],
  ['replace("v1-${unknown}", "/-.*/", "")', "?"],
  ['indent(2, "a\\n${unknown}")', "a\n  ?"],
  ['trimspace(" a${unknown} ")', "a?"],
  ['upper("a${unknown}")', "A?"],
  ['trimprefix("https://${unknown}", "https://")', "?"],
  ['trimprefix("ht${unknown}", "https://")', "?"],
  ['split(",", "a,${unknown}")', "?"],
  ['[for s in ["oci://", "http", "oci://x"] : startswith("oci://${unknown}", s)]', [true, false, "?"]],
  ['[for s in ["io", "com", "x.io"] : endswith("${unknown}.io", s)]', [true, false, "?"]],
  ['[for s in ["a", "b"] : strcontains("a${unknown}", s)]', [true, "?"]],
  ["merge({ a = 1 }, unknown)", { a: 1, "…": "?" }],
  ["concat([1], unknown, [2])", [1, 2, "…"]],
  ["flatten([[1], unknown])", [1, "…"]],
  ["length(concat([1], unknown))", "?"],
  ["length([unknown, 1])", 2],
  ['lookup(merge({ a = 1 }, unknown), "b", 2)', "?"],
  ['lookup({ a = unknown }, "b", 2)', 2],
  ["keys({ b = unknown, a = 1 })", ["a", "b"]],
  ['[contains([unknown, "a"], "a"), contains([unknown], "a")]', [true, "?"]],
  ['[coalesce(unknown, "a"), coalesce("a", unknown), coalesce("", "a${unknown}", "b")]', ["?", "a", "a?"]],
  ['compact(["", unknown, "a"])', ["?", "a"]],
  ["[alltrue([unknown, false]), alltrue([unknown, true]), anytrue([unknown, true])]", [false, "?", true]],
  ["timestamp()", "?"],
  ["constructor(1)", "?"],
])("%s keeps what is known", (expression, expected) => {
  const value = valueOf(expression);
  expect(plain(value)).toEqual(expected);
  expect(failuresIn(value)).toEqual([]);
});

test.each<[string, string[]]>([
  ['join(", ", ["a", "b"])', ["a", ", ", "b"]],
  ['format("x.%s.y", "a")', ["x.", "a", ".y"]],
  ['replace("a.b", ".", "_")', ["a", "_", "b"]],
  ['replace("a=b", "/(.)=(.)/", "$2:$1")', ["b", ":", "a"]],
  ['trimspace("  a b ")', ["a b"]],
  ['split("/", "ab/cd")[1]', ["cd"]],
  ['substr("abcd", 1, 2)', ["bc"]],
])("each character of %s keeps its literal", (expression, sources) => {
  expect(runsOf(expression).map(({ span, quoting }) => quoting && span && textOf(span))).toEqual(sources);
});

test("changed letters cannot be rewritten in place", () => {
  expect(runsOf('upper("a")')).toMatchObject([{ text: "A", quoting: undefined }]);
});

test("a hole that a function reworks is made by that call, from the old hole", () => {
  const hole = runsOf('replace("a${unknown}", ",", "_")')[1]?.hole;
  expect(hole && textOf(hole.origin)).toBe('replace("a${unknown}", ",", "_")');
  expect(hole?.inputs?.map((input) => textOf(input.origin))).toEqual(["unknown"]);
});

test("only the sensitive part of a result is sensitive", () => {
  const marks = (expression: string) => partsOf(valueOf(expression)).map(deepMarks);
  expect(runsOf('format("a=%s", sensitive("b"))').map((run) => run.marks)).toEqual([0, Mark.sensitive]);
  expect(marks("merge({ a = 1 }, sensitive({ b = 2 }))")).toEqual([0, Mark.sensitive]);
  expect(marks("flatten([1, sensitive([2])])")).toEqual([0, Mark.sensitive]);
  expect(valueOf("concat([1], sensitive([2]))").marks).toBe(Mark.none);
});

test.each<[string, number]>([
  ['base64encode(sensitive("a"))', Mark.sensitive],
  ['replace("a", sensitive("a"), "b")', Mark.sensitive],
  ['lookup(sensitive({ a = 1 }), "a", 2)', Mark.sensitive],
  ['nonsensitive(merge(sensitive({ a = "b${unknown}" })))', Mark.none],
  ["length(assumed)", Mark.assumed],
  ['substr("${assumed}-x", 8, 1)', Mark.assumed],
  ["concat(empty_default, [])", Mark.assumed | Mark.placeholder],
  ["concat(empty_default, [1])", Mark.assumed],
  ["coalescelist(empty_default, [1])", Mark.assumed],
])("%s has marks %i", (expression, marks) => {
  expect(deepMarks(valueOf(expression))).toBe(marks);
});

test.each<[string, unknown[]]>([
  ["concat([1], unknown ? [2] : [])", [[2]]],
  ['merge({ a = 1 }, assumed == "" ? { b = 2 } : {})', [{ b: 2 }]],
  ['flatten([[1], assumed == "" ? [[2]] : []])', [[2]]],
  ['compact([assumed == "" ? "a" : ""])', [["a"]]],
])("%s keeps what the other branch would add", (expression, additions) => {
  expect(valueOf(expression).alternatives?.map(plain)).toEqual(additions);
});

test("alternatives grow with the number of conditionals, not with their combinations", () => {
  const nested = Array.from({ length: 30 }).reduce<string>(
    (inner, _, index) => `concat(${inner}, unknown ? [${index}] : [])`,
    "[]",
  );
  expect(valueOf(nested).alternatives).toHaveLength(30);
});

test("an argument that fails makes the call fail, even where it is not used", () => {
  expect(plain(valueOf('try(lookup({ a = 1 }, "a", [][0]), "caught")'))).toBe("caught");
});

test.each([
  'indent(1000000000, "a\\nb")',
  'format("%1000000000s", "a")',
  "setproduct(range(1000), range(1000), range(1000))",
  'replace(format("%10000s", ""), " ", format("%10000s", ""))',
])("%s ends at a limit", (expression) => {
  expect(failuresIn(valueOf(expression))).toMatchObject([{ code: "limit" }]);
});
