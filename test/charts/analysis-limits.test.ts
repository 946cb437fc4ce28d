import fc from "fast-check";
import { expect, test } from "vitest";
import { readsOf } from "../../server/src/charts/analysis/reads.js";
import { parseTemplate } from "../../server/src/charts/analysis/template/parse.js";
import { chartOf, readsOfTemplate } from "./support/analysed.js";

test.each([
  `{{- /* }} */ -}}`,
  '{{ print "}}\\"" `a\n}}` \'x\' -1 1e-3 0x1F .5 }}',
  `{{ (.a).b.c | f $.d (g) }}`,
  `{{ range $i, $v := . }}{{ continue }}{{ else }}{{ end }}`,
  `{{ block "b" . }}{{ end }}{{ template "b" }}`,
  `{{if .a}}{{else if .b}}{{else}}{{end}}`,
  `{{ $größe:=1 }}`,
])("parses %s", (source) => {
  expect(parseTemplate(source).broken).toBe(false);
});

test.each([
  `{{ .a`,
  `{{ "a }}`,
  `{{ (.a }}`,
  `{{ end }}`,
  `{{ if .a }}`,
  `{{ a-b }}`,
  `{{/* a`,
  `{{ define x }}{{ end }}`,
])("calls %s broken", (source) => {
  expect(parseTemplate(source).broken).toBe(true);
});

test("trims space as the markers say", () => {
  const texts = parseTemplate(`a \n{{- 1 -}}\n b {{-3}} c`).body.flatMap((part) =>
    part.kind === "text" ? [part.text] : [],
  );
  expect(texts).toEqual(["a", "b ", " c"]);
});

const doubling = Array.from(
  { length: 40 },
  (_, level) =>
    `{{ define "h${level}" }}{{ include "h${level + 1}" .a }}{{ include "h${level + 1}" .b }}{{ end }}`,
);

test.each([
  ["deep blocks", "{{ if .a }}".repeat(50_000)],
  ["deep parentheses", `{{ ${"(".repeat(1000)}.a${")".repeat(1000)} }}`],
  ["a long pipeline", `{{ .a ${"| f ".repeat(50_000)}}}`],
  ["work that doubles with each helper", `${doubling.join("")}{{ include "h0" .Values }}`],
])("leaves every key open in a chart with %s", (_name, template) => {
  expect(readsOf(chartOf({ "templates/a.yaml": template })).lookup(["x"])).toEqual({ status: "open" });
});

test("copes with defaults that do not parse or that hold themselves", () => {
  const template = `{{ tpl .Values.a . }}`;
  expect(readsOfTemplate(template, { "values.yaml": `a: "{{ .Values.b }}"\n]` }).lookup(["b"]).status).toBe(
    "read",
  );
  expect(
    readsOfTemplate(template, { "values.yaml": `a: &a [*a, "{{ .Values.b }}"]` }).lookup(["b"]).status,
  ).toBe("read");
});

test("analyses a chart once", () => {
  const chart = chartOf({ "templates/a.yaml": "{{ .Values.a }}" });
  expect(readsOf(chart)).toBe(readsOf(chart));
});

const FUZZING = { seed: 4, numRuns: 300 };

test("keeps what comes before any noise", () => {
  const piece = fc.constantFrom(
    ..."{{ }} {{- -}} /* */ \" ` ' \\ ( ) | := = , $ .a if else end range define \n".split(" "),
    " ",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60 }), (pieces) => {
      expect(parseTemplate(`{{ .first }}${pieces.join("")}`).body[0]).toMatchObject({
        kind: "action",
        offset: 0,
      });
    }),
    FUZZING,
  );
});

test("never calls a printed key unread, whatever runs before it", () => {
  const names =
    "dict list index get dig pluck set unset merge deepCopy omit pick append first printf split tpl include default and or toYaml fromYaml keys required";
  const { statements } = fc.letrec<{ expression: string; statements: string }>((tie) => ({
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(".", "$", "$v", "$v.a", "$.Values.a", ".b", '"a"', '"h"', "0", "nil"),
      fc
        .tuple(fc.constantFrom(...names.split(" ")), fc.array(tie("expression"), { maxLength: 3 }))
        .map(([name, args]) => `(${name} ${args.join(" ")})`),
    ),
    statements: fc
      .array(
        fc.oneof(
          { maxDepth: 3 },
          tie("expression").map((value) => `{{ ${value} }}`),
          tie("expression").map((value) => `{{ $v = ${value} }}`),
          fc
            .tuple(fc.constantFrom("if", "with", "range"), tie("expression"), tie("statements"))
            .map(([word, value, body]) => `{{ ${word} ${value} }}${body}{{ end }}`),
        ),
        { maxLength: 4 },
      )
      .map((parts) => parts.join("")),
  }));
  fc.assert(
    fc.property(statements, statements, (helper, body) => {
      const template = `{{ define "h" }}{{ $v := . }}${helper}{{ end }}{{ $v := dict }}${body}{{ .Values.last }}`;
      expect(readsOfTemplate(template).lookup(["last"]).status).toBe("read");
    }),
    FUZZING,
  );
});
