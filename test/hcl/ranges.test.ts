import fc from "fast-check";
import { expect, test } from "vitest";
import { allAttributes, childrenOf, descendants } from "../../server/src/hcl/query.js";
import { hclText } from "./generators.js";
import { parse, textAt } from "./show.js";

function writtenNodes(value: string): string[] {
  const file = parse(`# 😀\r\nx = ${value} # c\n`);
  return file.body.attributes.flatMap(({ value }) =>
    [...descendants(value)].map((node) => textAt(file, node)),
  );
}

function writtenParts(value: string): string[][] {
  const file = parse(`x = ${value}\n`);
  const template = file.body.attributes[0]?.value;
  if (template?.kind !== "template") throw new Error("not a template");
  return template.parts.map((part) => [textAt(file, part), part.kind === "text" ? part.text : part.kind]);
}

test("blocks, labels, bodies and comments", () => {
  const file = parse('/* a */ resource "😀" b {\r\n  x = 1 # c\r\n}\r\n');
  const ranges = file.body.blocks.flatMap((block) => [
    block,
    ...block.labels,
    block.body,
    ...block.body.attributes,
  ]);
  expect([...ranges, ...file.comments].map((range) => textAt(file, range))).toEqual([
    'resource "😀" b {\r\n  x = 1 # c\r\n}',
    '"😀"',
    "b",
    "{\r\n  x = 1 # c\r\n}",
    "x = 1",
    "/* a */",
    "# c",
  ]);
});

test.each([
  ["-a.b[ 0 ]", ["-a.b[ 0 ]", "a.b[ 0 ]", "a.b", "a", "0"]],
  ["a[*].b", ["a[*].b", "a", "[*].b", "[*]"]],
  ["f( (1) + 2 )", ["f( (1) + 2 )", "(1) + 2", "(1)", "1", "2"]],
  ['[ for v in a : "${ v }" ]', ['[ for v in a : "${ v }" ]', "a", '"${ v }"', "v"]],
])("expression %s", (value, expected) => expect(writtenNodes(value)).toEqual(expected));

test("each escape is a part of its own, and an invalid one stays as written", () => {
  expect(writtenParts('"a\\\\b\\.$${c${d}"')).toEqual([
    ["a", "a"],
    ["\\\\", "\\"],
    ["b", "b"],
    ["\\.", "\\."],
    ["$${", "${"],
    ["c", "c"],
    ["${d}", "interpolation"],
  ]);
});

test("text ranges leave out removed indentation and trimmed spaces", () => {
  expect(writtenParts("<<-A\n  a: ${~ b}\n    c\n  A")).toEqual([
    ["a:", "a:"],
    ["${~ b}", "interpolation"],
    ["\n", "\n"],
    ["  c\n", "  c\n"],
  ]);
});

test("a heredoc ends at its marker, and its content lies between the marker lines", () => {
  const file = parse("x = <<-A\r\n  a\r\n  A\r\n");
  const [template] = file.body.attributes.flatMap(({ value }) => (value.kind === "template" ? [value] : []));
  expect(template && [textAt(file, template), textAt(file, template.content)]).toEqual([
    "<<-A\r\n  a\r\n  A",
    "  a\r\n",
  ]);
});

test("every node lies inside its parent, in broken code too", () => {
  for (const text of fc.sample(hclText, { seed: 7, numRuns: 1000 })) {
    const nodes = allAttributes(parse(text).body).flatMap(({ value }) => [...descendants(value)]);
    const misplaced = nodes.filter(
      (node) =>
        node.start > node.end ||
        node.end > text.length ||
        childrenOf(node).some((child) => child.start < node.start || child.end > node.end),
    );
    expect(misplaced, text).toEqual([]);
  }
});
