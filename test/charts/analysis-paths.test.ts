import { expect, test } from "vitest";
import { readsOfTemplate, statusesOf } from "./support/analysed.js";

type Case = [
  name: string,
  template: string,
  expected: Record<string, string>,
  files?: Record<string, string>,
];

const CASES: Case[] = [
  [
    "fields",
    `{{ .Values.image.tag }}`,
    { read: "image image.tag", unread: "tag image.tga", open: "image.tag.x" },
  ],
  ["comments and text", `{{/* .Values.a */}} .Values.b {{ ".Values.c" }}`, { unread: "a b c" }],
  [
    "with",
    `{{ with .Values.a }}{{ .b }}{{ $.Values.c }}{{ else }}{{ .Values.d }}{{ end }}`,
    { read: "a.b c d", unread: "a.c b" },
    { "values.yaml": "a: {b: 1}" },
  ],
  [
    "else with",
    `{{ with .Values.a }}{{ .x }}{{ else with .Values.b }}{{ .y }}{{ end }}`,
    { read: "a.x b.y", unread: "y" },
  ],
  [
    "a tested map that any key would fill",
    `{{ if .Values.a }}{{ .Values.a.b }}{{ end }}`,
    { open: "a.c" },
    { "values.yaml": "a:\n  b:\n" },
  ],
  [
    "range",
    `{{ range .Values.hosts }}{{ .name }}{{ end }}`,
    { read: "hosts.0.name hosts.web.name", unread: "hosts.0.nmae" },
  ],
  [
    "range over keys alone",
    `{{ range $k, $_ := .Values.a }}{{ $k }}{{ end }}`,
    { read: "a.b", open: "a.b.c" },
  ],
  [
    "reassignment in a branch",
    `{{ $v := .Values.a }}{{ if .Values.on }}{{ $v = .Values.b }}{{ end }}{{ $v.x }}`,
    { read: "a.x b.x", unread: "a.y" },
  ],
  [
    "reassignment outright",
    `{{ $v := .Values.a }}{{ $v = .Values.b }}{{ $v.x }}`,
    { read: "b.x", unread: "a.x" },
  ],
  [
    "shadowing",
    `{{ $v := .Values.a }}{{ if .Values.on }}{{ $v := .Values.b }}{{ end }}{{ $v.x }}`,
    { read: "a.x", unread: "b.x" },
  ],
  [
    "a variable that the next round reads",
    `{{ $v := dict }}{{ range .Values.l }}{{ $v.x }}{{ $v = $.Values.a }}{{ end }}`,
    { read: "a.x", unread: "a.y" },
  ],
  [
    "a branch that only the third round takes",
    `{{ $x := false }}{{ $y := false }}{{ range .Values.l }}{{ if $y }}{{ $.Values.a }}{{ end }}{{ if $x }}{{ $y = true }}{{ end }}{{ $x = true }}{{ end }}`,
    { read: "a" },
  ],
  [
    "break",
    `{{ $v := dict }}{{ range list 1 }}{{ $v = $.Values.a }}{{ if $.Values.on }}{{ break }}{{ end }}{{ $v = dict }}{{ end }}{{ $v.x }}`,
    { read: "a.x" },
  ],
  [
    "a walk of unknown length",
    `{{ $v := .Values.a }}{{ range .Values.l }}{{ $v = $v.next }}{{ end }}{{ $v.x }}`,
    { open: "a.next.next.next.next.next.next.x", unread: "b" },
  ],
  [
    "index, get and dig",
    `{{ index .Values "a.b" "c" }}{{ get .Values.d "e" }}{{ dig "f" "g" "" .Values.AsMap }}`,
    { read: "d.e f.g", unread: "a d.f f.h" },
  ],
  [
    "a computed key",
    `{{ range list "a" "b" }}{{ (index $.Values (printf "%sPod" .)).x }}{{ end }}`,
    { read: "aPod.x bPod.x", unread: "cPod aPod.y" },
  ],
  [
    "an unknown key",
    `{{ (index .Values.sizes .Values.size).cpu }}`,
    { read: "size", open: "sizes.big.cpu", unread: "sizes.big.gpu" },
  ],
  [
    "hasKey and pluck",
    `{{ hasKey .Values.a "b" }}{{ pluck "c" .Values.a .Values.d | first }}`,
    { read: "a.b a.c d.c", unread: "a.e" },
  ],
  [
    "default, coalesce and ternary",
    `{{ (.Values.a | default .Values.b).x }}{{ (coalesce .Values.c).x }}{{ (ternary .Values.d .Values.e .Values.f).x }}`,
    { read: "a.x b.x c.x d.x e.x f", unread: "b.y d.y", open: "a.y" },
  ],
  ["or", `{{ (or .Values.a .Values.b).x }}`, { read: "a.x b.x", unread: "b.y" }],
  ["a dumped map", `{{ toYaml .Values.a | nindent 2 }}`, { read: "a.b.c a.0", unread: "b" }],
  [
    "merge",
    `{{ $m := mustMergeOverwrite (deepCopy .Values.a) .Values.b }}{{ $m.x }}{{ .Values.a.y }}`,
    { read: "a.x b.x", unread: "b.y" },
  ],
  [
    "merge into the values",
    `{{ $_ := merge .Values.a .Values.b }}{{ .Values.a.x }}`,
    { read: "b.x", unread: "b.y" },
  ],
  [
    "omit and pick",
    `{{ omit .Values.a "x" | toYaml }}{{ pick .Values.b "x" | toYaml }}`,
    { read: "a.y b.x.z", unread: "a.x b.y" },
  ],
  ["set", `{{ $d := dict }}{{ $_ := set $d "k" .Values.a }}{{ $d.k.x }}`, { read: "a.x", unread: "a.y" }],
  [
    "set into the values, then range",
    `{{ range set .Values.more "main" .Values.service }}{{ .port }}{{ end }}`,
    { read: "service.port more.x.port", unread: "service.prot" },
  ],
  [
    "set into each member",
    `{{ range .Values.l }}{{ $_ := set . "k" $.Values.a }}{{ end }}{{ .Values.l.web.k.x }}`,
    { read: "a.x", unread: "a.y" },
  ],
  [
    "a list built up",
    `{{ $l := list }}{{ range .Values.a }}{{ $l = append $l . }}{{ end }}{{ range concat $l .Values.b }}{{ .x }}{{ end }}`,
    { read: "a.0.x b.0.x", unread: "a.0.y" },
  ],
  ["an unknown function", `{{ (novel .Values.a).x }}`, { open: "a.y", unread: "b" }],
  [
    "include with a dict",
    `{{ define "h" }}{{ .v.x }}{{ .ctx.Values.b }}{{ end }}{{ include "h" (dict "v" .Values.a "ctx" $) }}`,
    { read: "a.x b", unread: "a.y c" },
  ],
  [
    "template with a list",
    `{{ define "h" }}{{ (index . 1).x }}{{ (first .).y }}{{ end }}{{ template "h" list .Values.a .Values.b }}`,
    { read: "b.x a.y", unread: "a.x b.y" },
  ],
  ["a helper that nothing calls", `{{ define "h" }}{{ .Values.a }}{{ end }}`, { unread: "a" }],
  [
    "a helper that changes its argument",
    `{{ define "h" }}{{ $_ := set . "k" .from }}{{ end }}{{ include "h" (dict "from" .Values.a) }}{{ $d := dict "from" .Values.a }}{{ include "h" $d }}{{ $d.k.x }}`,
    { read: "a.x" },
  ],
  [
    "recursion",
    `{{ define "h" }}{{ range .v }}{{ include "h" (dict "v" . "c" $.c) }}{{ end }}{{ end }}{{ include "h" (dict "v" .Values.a "c" $) }}`,
    { open: "a.b.c.d.e.f.g", unread: "b" },
  ],
  [
    "a file included by path",
    `{{ include (print $.Template.BasePath "/_part.yaml") . | sha256sum }}`,
    { read: "a", unread: "b" },
    { "templates/_part.yaml": "{{ .Values.a }}" },
  ],
  [
    "a computed template name",
    `{{ define "db.x" }}{{ .Values.a }}{{ end }}{{ define "web" }}{{ .Values.b }}{{ end }}{{ include (printf "db.%s" .Values.kind) . }}`,
    { read: "a kind", unread: "b" },
  ],
  [
    "tpl on a default",
    `{{ tpl (toYaml .Values.config) . }}`,
    { read: "a config.z", unread: "b" },
    { "values.yaml": `config: {x: ["{{ .Values.a }}"]}\nother: "{{ .Values.b }}"` },
  ],
  [
    "tpl on files",
    `{{ tpl (.Files.Get "one.txt") . }}{{ range $p, $_ := .Files.Glob "conf/*" }}{{ tpl ($.Files.Get $p) $ }}{{ end }}`,
    { read: "a b", unread: "c" },
    { "one.txt": "{{ .Values.a }}", "conf/two": "{{ .Values.b }}", "three.txt": "{{ .Values.c }}" },
  ],
  ["tpl on text put together", `{{ tpl (printf "{{ .Values.%s }}" .Values.key) . }}`, { open: "anything" }],
  [
    "a key given as a dotted string",
    `{{ define "get" }}{{ $o := .context.Values }}{{ range splitList "." .key }}{{ $o = index $o . }}{{ end }}{{ $o }}{{ end }}{{ define "key" }}auth.password{{ end }}{{ include "get" (dict "key" (include "key" .) "context" $) }}`,
    { read: "auth.password", unread: "auth.user password" },
  ],
  [
    "split",
    `{{ $o := .Values }}{{ range split "." "a.b" }}{{ $o = index $o . }}{{ end }}{{ $o.c }}{{ index .Values (split "/" "d/e")._1 }}`,
    { read: "a.b.c e", unread: "a.c d" },
  ],
  [
    "defaults kept under a key",
    `{{ .Values.service.type }}`,
    { read: "service.type defaults.service.type global.service.type", unread: "service.tpye" },
    {
      "templates/zzz.yaml": `{{ $d := .Values.defaults }}{{ $_ := mustMergeOverwrite $d .Values.global }}{{ $_ := set $ "Values" (mustMergeOverwrite $d $.Values) }}`,
    },
  ],
  [
    "keys in the schema alone",
    `{{ .Values.a.x }}`,
    { read: "a.y b", open: "b.z", unread: "a.z c" },
    {
      "values.schema.json": `{"properties": {"a": {"$ref": "#/$defs/a"}, "b": {}}, "$defs": {"a": {"properties": {"y": {"$ref": "#/$defs/a"}}}}}`,
    },
  ],
  ["a template that does not parse", `{{ if .Values.a }}`, { open: "a b" }],
];

test.each(CASES)("follows %s", (_name, template, expected, files) => {
  expect(statusesOf(readsOfTemplate(template, files), expected)).toEqual(expected);
});

test("names the first step that nothing reads", () => {
  const reads = readsOfTemplate(`{{ index .Values.a "b.c" "d" }}`);
  expect(reads.lookup(["a", "b", "c", "d"])).toEqual({ status: "unread", depth: 1 });
  expect(reads.lookup(["a", "b.c", "d"]).status).toBe("read");
});

test("lists keys and paths for suggestions", () => {
  const reads = readsOfTemplate(`{{ .Values.a.b }}{{ range .Values.hosts }}{{ .name }}{{ end }}`);
  expect(reads.keysAt([])).toEqual(["a", "hosts"]);
  expect(reads.keysAt(["hosts", 0])).toEqual(["name"]);
  expect([...reads.paths()].map((path) => path.join("."))).toEqual([
    "a",
    "a.b",
    "hosts",
    "hosts.*",
    "hosts.*.name",
  ]);
});
