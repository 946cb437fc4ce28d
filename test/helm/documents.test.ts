import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readDocument } from "../../server/src/helm/values/document.js";
import { nodeAt } from "../../server/src/helm/values/tree.js";
import { stringValue, unknownValue } from "../../server/src/terraform/values/make.js";
import { hasMark, Mark } from "../../server/src/terraform/values/marks.js";
import { HOLE, Text } from "../../server/src/terraform/values/text.js";
import { SourceFile } from "../../server/src/text/source.js";
import { heredoc, heredocDocuments, OPEN, releaseWith, shape, sourceOf } from "./hcl-inputs.js";

test("nodes and keys land in an indented heredoc", () => {
  const { root } = releaseWith(
    `values = [<<-EOT\n    image:\n      "tag": 1.10 # note\n    empty:\n  EOT\n]`,
  );
  const image = nodeAt(root, ["image"]);
  expect(sourceOf(nodeAt(root, ["image", "tag"]))).toBe("1.10");
  expect(sourceOf(image?.kind === "map" ? image.members.get("tag")?.key : undefined)).toBe('"tag"');
  expect(sourceOf(nodeAt(root, ["empty"]))).toBe(":");
});

test("nodes land in a values file", () => {
  const { root } = releaseWith('values = [file("v.yaml")]', 3, { "v.yaml": "a:\r\n- on\r\n" });
  const node = nodeAt(root, ["a", 0]);
  expect([shape(node), sourceOf(node), node?.span.file.path.endsWith("v.yaml")]).toEqual([true, "on", true]);
});

test("only the sensitive part of a text is marked", () => {
  const { root } = releaseWith('values = ["a: ${var.secret}\\nb: 1"]');
  expect([...root.members.values()].map(({ node }) => hasMark(node, Mark.sensitive))).toEqual([true, false]);
});

test.each([
  ["a:\n\tb: 1", /tabs/, "\t"],
  ["a: b: c", /must be quoted/, "b: c"],
  ["a: 1\n  b: 2", /continues the value above/, "b: 2"],
  ["a:\n    b: 1\n  c: 2", /check the indentation/, "c: 2"],
  ["a: 1\nb\nc: 2", /neither "key: value"/, "b"],
  ['a: "x\nb: 1', /never closed/, '"x'],
  ["a: [1, 2\nb: 1", /not closed/, "[1, 2"],
  ["a: *.example.com", /starts with "\*"/, "*.example.com"],
  ["a: {{ .Release.Name }}", /starts with "\{\{"/, "{{ .Release.Name }}"],
  ["a: &m [*m]", /inside the value/, "*m]"],
  ['a: "x" y', /already ended/, "y"],
  ["a: ${var.x}\nb: 1\nc: d: e", /must be quoted/, "d: e"],
  ["a: ${var.x}\nb:\n\tc: 1", /tabs/, "\t"],
  ["${var.x}\na:\n    b: 1\n  c: 2", /check the indentation/, "c: 2"],
])("%j is refused", (yaml, message, source) => {
  const { error, root } = heredoc(yaml);
  expect(error?.message).toMatch(message);
  expect([error?.code, sourceOf(error)?.slice(0, source.length), root]).toEqual([
    "syntax",
    source,
    undefined,
  ]);
});

test.each([
  ['"values.yaml"', "not-a-map"],
  ["yamlencode([1])", "not-a-map"],
  ["{ a = 1 }", "not-a-string"],
  ["null", "null"],
])("the item %s is %s", (item, code) => {
  expect(releaseWith(`values = [${item}]`).documents[0]?.error?.code).toBe(code);
});

test("deep nesting and multiplying aliases end at a limit, which is no error of the provider", () => {
  const levels = Array.from({ length: 30 }, (_, at) => `k${at + 1}: &k${at + 1} [*k${at}, *k${at}]`);
  for (const yaml of [`a: ${"[".repeat(50_000)}`, ["k0: &k0 x", ...levels].join("\n")]) {
    const { documents, error, root } = releaseWith('values = [file("v.yaml")]', 3, { "v.yaml": yaml });
    expect([documents[0]?.error?.code, error, root.open]).toEqual(["limit", undefined, true]);
  }
});

describe("duplicate keys", () => {
  test("are listed with both places", () => {
    const { duplicates } = heredoc("a:\n  b: 1\n  'b': 1\nc: [1]\nc: [2]");
    expect(
      duplicates.map((each) => [each.path, sourceOf(each.earlier), sourceOf(each.later), each.sameValue]),
    ).toEqual([
      [["a", "b"], "b", "'b'", true],
      [["c"], "c", "c", false],
    ]);
  });

  test("compare unknown values by their expressions", () => {
    const { duplicates } = heredoc("a: ${var.x}\na: ${var.x}\na: ${var.y}");
    expect(duplicates.map((each) => each.sameValue)).toEqual([true, false]);
  });

  test.each([
    "m: &m {a: 1}\nb:\n  <<: *m\n  a: 2",
    "${var.x}: 1\n${var.y}: 2",
    "a:\n  b: 1\n${var.x}\n  b: 2",
  ])("are not claimed in %j", (yaml) =>
    expect(heredoc(yaml)).toMatchObject({ duplicates: [], error: undefined }),
  );
});

test.each([
  ["a: 1\n---\nb: 2", "second-document", "---\nb: 2\n"],
  ["  a: 1\nb: 2", "dedent", "b: 2\n"],
  ["---\na: 1\n---\n# end", undefined, undefined],
  ["${var.x}\n  a: 1\nb: 2", undefined, undefined],
])("what is dropped of %j", (yaml, cause, text) => {
  const { dropped } = heredoc(yaml);
  expect([dropped?.cause, dropped?.text.chars]).toEqual([cause, text]);
});

test.each([
  ["a: ${var.x}\nb: 'x${var.x}'\nc: 1", { a: "?", b: "?", c: 1 }],
  ["a:\n  ${var.x}\nb: 1", { a: "?", b: 1 }],
  ["a:\n${var.x}\nb: 1", { a: "?", b: 1, ...OPEN }],
  ["a:\n  b: 1\n  ${var.x}\nc: {d: 1}", { a: { b: 1, ...OPEN }, c: { d: 1 } }],
  ["a:\n  ${var.x}\n  - 1\nb: 1", { a: [1, "..."], b: 1 }],
  ["a:\n  ${var.x}: 1\n  b: 1", { a: { b: 1, ...OPEN } }],
  ["a: [1, ${var.x}]", { a: [1, "?", "..."] }],
  ["a: |\n  x\n  ${var.x}\nb: 1", { a: "?", b: 1 }],
  ["a: |\n  ${var.x}\n  x\nb: 1", { a: "?", b: 1 }],
  ["a:\n  <<: ${var.x}", { a: OPEN }],
  ["a: 1\n%{ if var.on }\nb: 2\n%{ endif }\nc: 3", { a: 1, c: 3, ...OPEN }],
  ["a:\n%{ if var.on ~}\n  b: 2\n%{ endif ~}\n  c: 3\nd: {}", { a: { c: 3, ...OPEN }, d: {}, ...OPEN }],
  ["a: 1\n%{~ if var.on }\nb: 2\n%{~ endif }\nc: 3", { a: 1, c: 3, ...OPEN }],
  ["a: ${var.x}\n  b: 1", OPEN],
  ["${var.x}", OPEN],
  ["${var.x}/values.yaml", OPEN],
])("unknown parts in %j", (yaml, expected) => {
  const { root, error } = heredoc(yaml);
  expect([shape(root), error]).toEqual([expected, undefined]);
});

test("an encoded value keeps its types, its origins and its unknown rest", () => {
  const { root } = releaseWith('values = [yamlencode({ a = merge({ on = "1" }, var.x), b = "${var.y}!" })]');
  expect(shape(nodeAt(root, ["a"]))).toMatchObject(OPEN);
  expect(sourceOf(nodeAt(root, ["b"]))).toBe('"${var.y}!"');
  const known = releaseWith('values = [jsonencode({ on = "1", n = 1.5 })]').root;
  expect([shape(known), nodeAt(known, ["on"])?.from?.kind]).toEqual([{ on: "1", n: 1.5 }, "string"]);
});

describe("alternatives", () => {
  test("take each branch of a directive", () => {
    const documents = heredocDocuments("%{ if var.on }\na: 1\n%{ else }\na: b: c\n%{ endif }");
    expect(documents.map(({ certain, root, error }) => [certain, shape(root), sourceOf(error)])).toEqual([
      [true, OPEN, undefined],
      [false, { a: 1 }, undefined],
      [false, undefined, "b: c"],
    ]);
  });

  test("take one pass of a loop", () => {
    const documents = heredocDocuments("a:\n%{ for host in var.x ~}\n- host: ${host}\n%{ endfor ~}");
    expect(shape(documents.at(-1)?.root)).toEqual({ a: [{ host: "?" }] });
  });

  test("take each branch of a conditional, and are not merged", () => {
    const { documents, root } = releaseWith('values = [var.on ? "a: 1" : "b: 2"]');
    expect(documents.map((document) => shape(document.root))).toEqual([OPEN, { a: 1 }, { b: 2 }]);
    expect(shape(root)).toEqual(OPEN);
  });
});

test("any text with holes is read, and an error lies inside it", () => {
  const pieces = [..."a:-?#,[]{}\"'|>&*!%\\ \t\n\r".split(""), ": ", "- ", "---", "<<", HOLE];
  const span = new SourceFile("main.tf", "x").span({ start: 0, end: 1 });
  const property = fc.property(
    fc.array(fc.constantFrom(...pieces), { maxLength: 16, size: "max" }),
    (chosen) => {
      const runs = chosen.map((piece) =>
        piece === HOLE ? Text.hole(unknownValue(span)) : Text.computed(piece, span),
      );
      const text = Text.concat(runs);
      const { root, error } = readDocument(stringValue(text, span), span, true);
      return !root !== !error && (error?.offset ?? -1) < text.length;
    },
  );
  expect(fc.check(property, { seed: 1, numRuns: 3000 }).counterexample).toBeNull();
});
