import { describe, expect, test } from "vitest";
import { parseExpression, parseTemplateFile } from "../../server/src/hcl/parse.js";
import { SourceFile } from "../../server/src/text/source.js";
import { parse, show, showBody } from "./show.js";

function read(text: string): string {
  const { body, errors } = parse(text);
  expect(errors).toEqual([]);
  return showBody(body);
}

const readValue = (text: string) => read(`x = ${text}\n`).slice("x=".length);

test.each([
  ["", ""],
  ['resource "a" b {\n  x = 1\n  inner {}\n}', "resource a b {x=1; inner {}}"],
  ['a "\\u00e9" { x = 1 }', "a é {x=1}"],
  ["\uFEFFa = 1\r\nb {\r\n\tc = 2 # d\r\n}\n", "a=1; b {c=2}"],
  ["größe = 名前 // c\n/* c\n */ a-b = _c", "größe=名前; a-b=_c"],
  ["for = 1\ntrue {\n}", "for=1; true {}"],
])("body %j", (text, expected) => expect(read(text)).toBe(expected));

test.each([
  ["[1.50, 1e3, true, null,]", "[1.5, 1000, true, null]"],
  ["a || b && c == d < e + f * -g", "(a || (b && (c == (d < (e + (f * (-g)))))))"],
  ["1 - 2 - 3", "((1 - 2) - 3)"],
  ["!a.b ? c : d ? e : f", "((!a.b) ? c : (d ? e : f))"],
  ["(1 +\n 2)", "paren((1 + 2))"],
  ['{ a: 1, "b" = 2\n (c) = 3 }', "{a=1, 'b'=2, paren(c)=3}"],
  ["a.0.b[1]", "a[0].b[1]"],
  ["a[*].b[0].c", "splat(a, @.b[0].c)"],
  ["a.*.b.0[1].c", "splat(a, @.b[0])[1].c"],
  ["a[*].b[*]", "splat(a, splat(@.b, @))"],
  ["provider::aws::arn_parse(a, b...)", "provider::aws::arn_parse(a, b...)"],
  ["[for v in a : v if v]", "for(v in a: v if v)"],
  ["{\n for k, v in a :\n k => v...\n}", "for(k, v in a: k => v...)"],
  [String.raw`"\"\\\n\u00e9\U0001F600"`, "'\"\\\né😀'"],
  ['"$${a} %%{b} $ % $$${c} %${d}"', "'${a} %{b} $ % $${c} %<d>'"],
  ['"a${ { b = "${c}" }.b }"', "'a<{b='<c>'}.b>'"],
  ['"${\nf(\n1)\n}"', "'<f(1)>'"],
  ['"a \\n ${~ b ~} \\t c"', "'a<b>c'"],
  ['"%{ if a }b%{ else }%{ for k, v in c }d%{ endfor }%{ endif }"', "'<if a|b|<for k, v in c|d>>'"],
])("expression %j", (text, expected) => expect(readValue(text)).toBe(expected));

describe("heredocs", () => {
  test.each([
    ["keep indentation and backslashes", '<<A\n  a\\n"\n  A', "'  a\\n\"\n'"],
    ["can be empty", "<<A\nA", "''"],
    ["lose the smallest indentation", "<<-A\n    a\n      b\nA", "'a\n  b\n'"],
    ["keep the spaces of blank lines", "<<-A\n  a\n\n   \n  b\n  A", "'a\n\n   \nb\n'"],
    ["count a tab as one space", "<<-A\n\ta\n  b\nA", "'a\n b\n'"],
    ["keep all when a line starts with an interpolation", "<<-A\n  a\n${b}\nA", "'  a\n<b>\n'"],
    ["keep the indentation after a trimmed line end", "<<-A\n  ${a ~}\n  b\n  c\nA", "'<a>  b\nc\n'"],
    ["keep CRLF", "<<-A\r\n  a\r\n  A\r", "'a\r\n'"],
    ["end only at a line that is all marker", "<<A\nA B\n${b}A\nA", "'A B\n<b>A\n'"],
    ["nest, even with one marker", "<<A\n${<<A\nb\nA\n}\nA", "'<'b\n'>\n'"],
  ])("%s", (_, text, expected) => expect(readValue(text)).toBe(expected));
});

test("true, false and null are names when they are keys", () => {
  expect(parse("x = { null = 1 }").body.attributes[0]?.value).toMatchObject({
    items: [{ key: { kind: "identifier", name: "null" } }],
  });
});

test("a template file has no quotes or escapes, and is trimmed one line at a time", () => {
  const text = '"a\\.b"\n%{ for v in c ~}\n  - ${v}\n%{ endfor ~}\n';
  const { template, errors } = parseTemplateFile(new SourceFile("values.tftpl", text));
  expect(errors).toEqual([]);
  expect(show(template)).toBe("'\"a\\.b\"\n<for v in c|  - <v>\n>'");
});

test("an open interpolation in a template file ends with its line", () => {
  const { template, errors } = parseTemplateFile(new SourceFile("values.tftpl", "a: ${b\nc: ${d}\n"));
  expect(show(template)).toBe("'a: <b>\nc: <d>\n'");
  expect(errors).toMatchObject([{ start: 3, end: 5 }]);
});

test("a lone expression may span lines, but nothing may follow it", () => {
  const { expression, errors } = parseExpression(new SourceFile("-", "1 +\n2\nb"));
  expect(show(expression)).toBe("(1 + 2)");
  expect(errors).toMatchObject([{ message: 'Expected the end of the expression, but found "b".' }]);
});
