import { expect, test } from "vitest";
import { pathOf, readsOfTemplate } from "./support/analysed.js";

function usesAt(template: string, path: string) {
  const reading = readsOfTemplate(template).lookup(pathOf(path));
  return reading.status === "read" ? reading.uses : [];
}

test.each([
  [`{{ if and .Values.a .Values.b }}{{ end }}`, "a", "tested"],
  [`{{ .Values.a | default "x" }}`, "a", "printed"],
  [`{{ toString .Values.a }}`, "a", "printed"],
  [`{{ toString .Values.a | toYaml }}`, "a", "quoted"],
  [`{{ tpl .Values.a . | quote }}`, "a", "quoted"],
  [`key: "x-{{ .Values.a }}"`, "a", "quoted"],
  [`"key": {{ .Values.a }}`, "a", "printed"],
  [`{{ define "h" }}{{ .Values.a }}{{ end }}{{ include "h" . | quote }}`, "a", "quoted"],
  [`{{ range $k, $v := .Values.a }}{{ $k }}: {{ $v | quote }}{{ end }}`, "a.b", "quoted"],
  [`{{ range $k := keys .Values.a }}{{ index $.Values.a $k }}{{ end }}`, "a.b", "printed"],
  [`{{ with .Values.a }}{{ toYaml . | nindent 4 }}{{ end }}`, "a.b", "dumped"],
  [`{{ toYaml .Values.a }}{{ toYaml .Values.a | sha256sum }}`, "a.b", "dumped"],
  [`{{ toYaml .Values.a | fromYaml | toYaml }}`, "a.b", "dumped"],
  [`{{ .Values.a.b }}{{ range toYaml .Values.a | fromYaml }}{{ quote . }}{{ end }}`, "a.b", "printed other"],
  [`{{ include "common.tplvalues.render" (dict "value" .Values.a "context" $) }}`, "a.b", "dumped"],
  [`{{ if .Values.a.on }}{{ omit .Values.a "on" | toYaml }}{{ end }}`, "a.on", "tested"],
  [`{{ if kindIs "string" .Values.a }}{{ .Values.a | b64enc }}{{ end }}`, "a", "inspected other"],
  [`{{ if .Values.a }}{{ end }}{{ novel .Values }}`, "a", "tested other"],
])("in %s, %s is %s", (template, path, kinds) => {
  expect([...new Set(usesAt(template, path).map((use) => use.kind))].join(" ")).toBe(kinds);
});

test("gives the literals of a comparison, and where it is", () => {
  expect(usesAt(`a: {{ if eq .Values.kind "A" "B" }}{{ end }}`, "kind")).toEqual([
    { kind: "compared", literals: ["A", "B"], file: "templates/main.yaml", offset: 3 },
  ]);
});

test.each([
  [`{{ $k }}`, "bare"],
  [`{{ $k | quote }}`, "quoted"],
  [`"{{ $k }}"`, "quoted"],
  [`{{ $k }}{{ quote $k }}`, undefined],
  [`{{ upper $k }}`, undefined],
])("a key printed as %s is %s", (key, keys) => {
  expect(usesAt(`{{ range $k, $v := .Values.a }}${key}: x{{ end }}`, "a")).toMatchObject([
    { kind: "ranged", keys },
  ]);
});

const on = { path: ["on"], truthy: true };

test.each([
  [`{{ required "Set a" .Values.a }}`, []],
  [`{{ required "Set a" (tpl .Values.a .) }}`, []],
  [`{{ if .Values.on }}{{ .Values.a | required "Set a" }}{{ end }}`, [on]],
  [`{{ if .Values.on }}{{ else }}{{ required "Set a" .Values.a }}{{ end }}`, [{ ...on, truthy: false }]],
  [`{{ if and .Values.on (not .Values.a) }}{{ fail "Set a" }}{{ end }}`, [on]],
  [`{{ and .Values.on (required "Set a" .Values.a) }}`, [on]],
  [
    `{{ define "h" }}{{ required "Set a" .Values.a }}{{ end }}{{ if .Values.on }}{{ include "h" . }}{{ end }}`,
    [on],
  ],
  [`{{ if eq .Values.mode "x" }}{{ required "Set a" .Values.a }}{{ end }}`, undefined],
  [`{{ range .Values.list }}{{ required "Set a" $.Values.a }}{{ end }}`, undefined],
])("%s requires a value", (template, conditions) => {
  expect(readsOfTemplate(template).required).toEqual([{ path: ["a"], message: "Set a", conditions }]);
});

test.each([
  `{{ required "m" (.Values.a | default .Values.b) }}`,
  `{{ $_ := set .Values "a" "x" }}{{ required "m" .Values.a }}`,
  `{{ range .Values.list }}{{ required "m" .name }}{{ end }}`,
  `{{ if .Values.a }}{{ fail "m" }}{{ end }}`,
])("%s requires no one value", (template) => {
  expect(readsOfTemplate(template).required).toEqual([]);
});

test("finds keys that are read only to say that they are gone", () => {
  const reads = readsOfTemplate(
    `{{ if hasKey .Values "old" }}{{ fail "old was renamed to new" }}{{ end }}{{ .Values.working }}`,
    {
      "templates/NOTES.txt": `{{ if .Values.a.b }}\n### a.b has been removed\n{{ end }}
        {{ if .Values.working }}working has moved{{ end }}{{ if .Values.ageing }}ageing is deprecated{{ end }}`,
    },
  );
  expect(reads.removed).toEqual([
    { path: ["old"], message: "old was renamed to new", fails: true },
    { path: ["a", "b"], message: "a.b has been removed", fails: false },
  ]);
});
