import { expect, test } from "vitest";
import { chartOf, readsOfTemplate, statusesOf } from "./support/analysed.js";

const database = chartOf(
  {
    "templates/db.yaml": `{{ .Values.port }}{{ .Values.global.region }}{{ define "db.user" }}{{ .Values.user }}{{ end }}`,
  },
  { name: "db" },
);

test("puts a subchart's keys under each alias, and passes global down", () => {
  const dependencies = [
    { name: "db", alias: "main", condition: "main.enabled, useMain", tags: ["storage"] },
    { name: "db", alias: "spare" },
  ];
  const reads = readsOfTemplate("", {}, { dependencies, subcharts: [database] });
  const expected = {
    read: "main.port spare.port main.enabled useMain tags.storage global.region main.global.region",
    unread: "db port spare.enabled tags.other global.zone",
  };
  expect(statusesOf(reads, expected)).toEqual(expected);
  expect(reads.lookup(["main", "port"])).toEqual({
    status: "read",
    uses: [{ kind: "printed", file: "charts/db/templates/db.yaml", offset: 0 }],
  });
});

test("calls a subchart's helper with the context that it is given", () => {
  const reads = readsOfTemplate(`{{ include "db.user" .Subcharts.db }}`, {}, { subcharts: [database] });
  const expected = { read: "db.user db.port", unread: "user" };
  expect(statusesOf(reads, expected)).toEqual(expected);
});

test("lets the top chart redefine a helper", () => {
  const template = `{{ define "db.user" }}{{ .Values.login }}{{ end }}{{ include "db.user" . }}`;
  const expected = { read: "login", unread: "user" };
  expect(statusesOf(readsOfTemplate(template, {}, { subcharts: [database] }), expected)).toEqual(expected);
});

test("runs a library's helpers on the caller's values", () => {
  const library = chartOf(
    { "templates/_name.tpl": `{{ define "lib.name" }}{{ .Values.nameOverride }}{{ end }}` },
    { name: "lib", type: "library" },
  );
  const reads = readsOfTemplate(`{{ include "lib.name" . }}`, {}, { subcharts: [library] });
  const expected = { read: "nameOverride", unread: "lib.nameOverride" };
  expect(statusesOf(reads, expected)).toEqual(expected);
});

test("follows import-values", () => {
  const dependencies = [{ name: "db", importValues: [{ child: "exports.link", parent: "." }] }];
  const reads = readsOfTemplate(`{{ .Values.host }}`, {}, { dependencies, subcharts: [database] });
  const expected = { read: "host db.exports.link.host", unread: "db.exports.link.other" };
  expect(statusesOf(reads, expected)).toEqual(expected);
});

test("leaves open what a missing subchart may read", () => {
  const reads = readsOfTemplate(`{{ .Values.a }}`, {}, { dependencies: [{ name: "db" }] });
  const expected = { open: "db.port global.region tags.any", unread: "b" };
  expect(statusesOf(reads, expected)).toEqual(expected);
});

test("leaves open what is handed to a missing library", () => {
  const options = { dependencies: [{ name: "lib" }] };
  const expected = { open: "a.x", unread: "b" };
  expect(statusesOf(readsOfTemplate(`{{ include "lib.f" .Values.a }}`, {}, options), expected)).toEqual(
    expected,
  );
  expect(readsOfTemplate(`{{ include "lib.f" . }}`, {}, options).lookup(["b"])).toEqual({ status: "open" });
});

test("requires a subchart's value only while the subchart is on", () => {
  const subchart = chartOf({ "templates/a.yaml": `{{ required "Set it" .Values.port }}` }, { name: "db" });
  const options = { dependencies: [{ name: "db", condition: "db.enabled" }], subcharts: [subchart] };
  expect(readsOfTemplate("", { "values.yaml": "db: {enabled: false}" }, options).required).toEqual([
    { path: ["db", "port"], message: "Set it", conditions: [{ path: ["db", "enabled"], truthy: true }] },
  ]);
  expect(readsOfTemplate("", {}, options).required[0]?.conditions).toBeUndefined();
});
