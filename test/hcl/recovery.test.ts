import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, showBody, textAt } from "./show.js";

const before = 'resource "a" "b" {\n  first = 1\n';
const after =
  '\n  last = "z"\n  set {\n    v = <<-EOT\n      y\n    EOT\n  }\n}\n\nresource "c" "d" {\n  n = 2\n}\n';

/** `«…»` marks the one error that is expected. */
function check(marked: string, tree: string, message: RegExp): void {
  for (const lineEnd of ["\n", "\r\n"]) {
    const text = marked.replaceAll("\n", lineEnd);
    const file = parse(text.replace(/[«»]/g, ""));
    expect(showBody(file.body).replaceAll("\r", "")).toBe(tree);
    expect(file.errors).toMatchObject([
      { start: text.indexOf("«"), end: text.indexOf("»") - 1, message: expect.stringMatching(message) },
    ]);
  }
}

describe("a mistake costs only its attribute", () => {
  test.each([
    ['x = «"abc»', "x='abc'", /string is never closed/],
    ['x = "«${»var.a', "x='<var.a>'", /"\$\{" is never closed/],
    ['x = "${var.a«"»', "x='<var.a>'", /Expected "\}"/],
    ['x = "a«\\.»b"', "x='a\\.b'", /Write \\\\\./],
    ['x = "a«%{ if b }»c"', "x='a<?>'", /Add %\{ endif \}/],
    ["x = «'a b'»", "x=?", /double quotes/],
    ["x «=»", "x=?", /Expected a value/],
    ["x = var«.»", "x=?", /Expected a name/],
    ["x = «1.2.3»", "x=?", /not a number/],
    ["x = 1 «word»", "x=1", /end of the line/],
    ["x = 1«,»", "x=1", /Remove the comma/],
    ["x«:» 1", "x=1", /Expected "="/],
    ["x = 1 «}»", "x=1", /closes nothing/],
    ["x = 1\n  «...»", "x=1", /Expected an argument or a block/],
    ["x = 1\n«...»", "x=1", /Expected an argument or a block/],
    ["x = 1\n  «vers»", "x=1", /Expected "=" or "\{"/],
    ["x = 1\n  «/* open»", "x=1", /comment is never closed/],
    ["x = 1\n  «x» = 2", "x=1", /already set/],
    ["x = «[»1, 2", "x=[1, 2]", /Add "\]"/],
    ["x = f«(»g(1)", "x=f(g(1))", /Add "\)"/],
    ["x = «{»\n    a = 1", "x={a=1}", /Add "\}"/],
    ["x = [f«(»{\n    a = 1\n  }]", "x=[f({a=1})]", /Add "\)"/],
    ["x =«»\n    a = 1\n  }", "x={a=1}", /Expected "\{"/],
    ["x = {\n    «exec» {\n      a = 1\n    }\n    b = 2\n  }", "x={exec={a=1}, b=2}", /Write exec = /],
    ["x = {\n    a = 1\n    «...»\n    b = 2\n  }", "x={a=1, b=2}", /Expected a value/],
    ["x = [for v «a» : v]", "x=?", /Expected "in"/],
    ["x = «<<-EOT»\n    a: 1", "x='a: 1'", /heredoc is never closed/],
    ["x = [«<<YAML»\na: 1\n  ]", "x=['a: 1']", /holds only YAML/],
    ["x = «<<-A» \n    a\n  A", "x='a\n'", /Remove the spaces/],
    ["x = <<-A\n    a: «${»b\n    c: 1\n  A", "x='a: <b>\nc: 1\n'", /never closed/],
  ])("%j", (line, tree, message) => {
    const expected = `resource a b {first=1; ${tree}; last='z'; set {v='y\n'}}; resource c d {n=2}`;
    check(`${before}  ${line}${after}`, expected, message);
  });
});

describe("later items of a list survive", () => {
  test.each([
    ['{ name = «"a },»', "{name='a },'}", /never closed/],
    ['{ name = "a, value = "«b»" },', "{name='a, value = '}", /Expected a comma/],
    ['«{» name = "a",', "{name='a'}", /Add "\}"/],
    ['{ name = "a" «}»', "{name='a'}", /Expected a comma/],
    ["{ name = «}»,", "{name=?}", /Expected a value/],
    ["«...»", "?", /Expected a value/],
    ["«word»", "word", /Expected a comma/],
    ['«{»\n      name = "a"', "{name='a'}", /Add "\}"/],
    ['{\n      name = «"a»\n      value = 1\n    },', "{name='a', value=1}", /never closed/],
  ])("%j", (item, tree, message) => {
    const text = `r {\n  set = [\n    {},\n    ${item}\n    { name = "z" },\n  ]\n  n = 1\n}\n`;
    check(text, `r {set=[{}, ${tree}, {name='z'}]; n=1}`, message);
  });
});

describe("blocks", () => {
  test.each([
    ["locals «{»\n  a = 1\n\nlocals {\n  b = 2\n}\n", "locals {a=1}; locals {b=2}", /never closed/],
    ["r {\n  set «{»\n    a = 1\n  set {\n    b = 2\n  }\n}\n", "r {set {a=1}; set {b=2}}", /never closed/],
    ["r {\n  set«»\n    a = 1\n  }\n  b = 2\n}\n", "r {b=2; set {a=1}}", /Expected "\{"/],
    ["r {\n  set { «a» = 1, b = 2 }\n}\n", "r {set {a=1; b=2}}", /one argument/],
    ["r {\n  a = 1\n}\n«}»\ns {}\n", "r {a=1}; s {}", /closes nothing/],
    ['r «"a {»\n  b = 1\n}\n', "r a { {b=1}", /string is never closed/],
    ['r {\na = «"b»\nc {\nd = 1\n}\n}\n', "r {a='b'; c {d=1}}", /string is never closed/],
    ["r {\na = «[»1\nc = 2\n}\n", "r {a=[1]; c=2}", /never closed/],
    ["locals {\na = 1\n  }\nlocals «{»\n  b = 2", "locals {a=1}; locals {b=2}", /never closed/],
    ["a = <<A\nb\n«A»", "a='b\n'", /followed by a new line/],
  ])("%j", check);

  test("an unclosed block says so, and reaches the blank line where the cursor may be", () => {
    const file = parse("locals {\n  a = 1\n  \nlocals {}\n");
    expect(file.body.blocks.map((block) => [textAt(file, block), block.closed])).toEqual([
      ["locals {\n  a = 1\n  ", false],
      ["locals {}", true],
    ]);
  });
});

test("each mistake has its own error and code", () => {
  const { errors } = parse('a = "\\.\\."\nb = "c\nd = {\n  e {}\n}\na = 1\n');
  const codes = ["invalid-escape", "invalid-escape", "syntax", "block-in-object", "duplicate-attribute"];
  expect(errors.map(({ code }) => code)).toEqual(codes);
});

test("damaging one attribute leaves all other attributes and blocks intact", () => {
  const values = [
    '"a.${var.b}.${lower("C")}"',
    'var.a ? f(1, [2]) : { b = "c" }',
    "[for k, v in var.a : { name = k } if v]",
    '[\n    {\n      name  = "a"\n      value = 1\n    },\n    { name = "b", value = 2 },\n  ]',
    '[yamlencode({\n    a = {\n      b = "c"\n    }\n  })]',
    "[<<-YAML\n    a: ${var.b}\n    c: [1]\n    YAML\n  ]",
  ];
  const slips = fc.constantFrom(
    "",
    "",
    '"',
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    "${",
    "\\",
    "...",
    " word ",
    ",",
    "=",
  );
  const expected = showBody(parse(before + after).body);
  const damage = fc.property(
    fc.constantFrom(...values),
    fc.noBias(fc.nat()),
    fc.option(slips, { freq: 4 }),
    (value, position, slip) => {
      const at = position % value.length;
      // Indentation is the evidence, so damage stays clear of it.
      fc.pre(!/(^|\n) *$/.test(value.slice(1, at + 1)) || at === 0);
      const rest = slip === null ? "" : slip + value.slice(slip === "" ? at + 1 : at);
      const { body } = parse(`${before}  x = ${value.slice(0, at)}${rest}${after}`);
      expect(body.blocks[0]?.body.attributes[1]?.name.text).toBe("x");
      const blocks = body.blocks.map((block) => {
        const attributes = block.body.attributes.filter(({ name }) => name.text !== "x");
        return { ...block, body: { ...block.body, attributes } };
      });
      expect(showBody({ ...body, blocks })).toBe(expected);
    },
  );
  fc.assert(damage, { seed: 11, numRuns: 3000 });
});

test("an invalid escape does not hide a missing brace", () => {
  const { errors } = parse('resource "a" "b" {\n  x = "a\\.b"\n');
  expect(errors.map(({ code }) => code).sort()).toEqual(["invalid-escape", "syntax"]);
});
