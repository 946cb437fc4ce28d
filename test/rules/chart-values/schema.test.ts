import { test } from "vitest";
import { chartValueSchema } from "../../../server/src/rules/chart-values/chart-value-schema.js";
import { type Expected, ruleTester } from "../../support/rule-tester.js";
import { heredoc, mirrored, set } from "./charts.js";

const SCHEMA = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  $id: "https://example.com/values.json",
  $ref: "#/$defs/values",
  $defs: {
    level: { type: "string", enum: ["INFO", "WARN"] },
    values: {
      additionalProperties: false,
      required: ["level"],
      properties: {
        level: { $ref: "#/$defs/level" },
        debug: { type: "boolean" },
        id: { type: "string" },
        ratio: { type: "number", maximum: 1 },
        port: { oneOf: [{ type: "integer" }, { type: "string", pattern: "^[a-z]+$" }] },
        probe: { $ref: "https://example.com/probe.json" },
        broken: { pattern: "(?P<a" },
        users: { items: { required: ["name"], properties: { name: { minLength: 2 } } } },
        cache: true,
      },
    },
  },
};

const CHART = mirrored({
  "Chart.yaml":
    "apiVersion: v2\nname: app\nversion: 1.2.3\ndependencies:\n  - { name: cache, condition: cache.enabled }\n",
  "values.yaml": "level: INFO\ncache:\n  enabled: false\n",
  "values.schema.json": JSON.stringify(SCHEMA),
  "charts/cache/Chart.yaml": "apiVersion: v2\nname: cache\nversion: 1.0.0\n",
  "charts/cache/values.schema.json": '{ "properties": { "size": { "type": "integer" } } }',
});

const check = (main: string, expected?: Expected, files = {}) =>
  ruleTester(chartValueSchema)({ "main.tf": main, ...CHART, ...files }, expected);

test.each([
  [set("level", '«"WARNING"»'), { level: "WARN" }],
  [heredoc("level: «'info'»"), { level: "INFO" }],
  [set("debug", '«"ture"»'), { debug: true }],
  [heredoc('ratio: «"1"»'), { ratio: 1 }],
  [set("id", '«"12"»'), { id: "12" }],
  [set("«levle»", '"WARN"'), { level: "WARN" }],
])("mends %s", (main, values) => check(main, { severity: "error", values }));

test.each([
  [set("ratio", '«"0.5"»'), /set passes a decimal as a string/],
  [heredoc("ratio: «2»"), /"ratio" must be <= 1/],
  [heredoc("port: «true»"), /It takes an integer or a string/],
  [heredoc("port: «A»"), /must match pattern/],
  [heredoc("users:", "  - «role: a»"), /requires "users\[0\].name"/],
  [heredoc("cache:", "  enabled: true", "  size: «big»"), /"big" for "cache.size"/],
  ['set_sensitive = [{ name = "level", value = «"WARNING"» }]', /\(sensitive value\) for "level". It takes/],
])("reports %s", (main, message) => check(main, { message }));

test.each([
  set("level", "var.level"),
  set("port", "var.port"),
  set("probe.anything", '"a"'),
  set("broken", '"a"'),
  set("cache.size", '"big"'),
  heredoc("id: null"),
  "values = [yamlencode({ users = [var.user, merge(var.user, { role = 1 }), { name = var.name }] })]",
  "values = [yamlencode({ cache = { enabled = var.on, size = true } })]",
])("accepts %s", (main) => check(main));

test.each(["{", "[]", '{ "$ref": "#" }', '{ "properties": { "level": { "$ref": "#/nowhere" } } }'])(
  "is silent for the schema %s",
  (schema) => check(set("level", '"a"'), {}, { "mirror/app/values.schema.json": schema }),
);
