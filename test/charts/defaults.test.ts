import { expect, test } from "vitest";
import { defaultsOf } from "../../server/src/charts/defaults.js";
import { folderWith } from "../support/folder.js";
import { chartYaml } from "./support/archives.js";
import { openStore } from "./support/store.js";

async function defaultsWith(values: string, files: Record<string, string> = {}) {
  const chart = folderWith({ "Chart.yaml": chartYaml("app", "1.0.0"), "values.yaml": values, ...files });
  return defaultsOf(await openStore().chart({ chart }));
}

test("reads values as Helm does", async () => {
  const { root } = await defaultsWith("a: &a { b: yes, c: 010 }\nd:\n  <<: *a\n  c: [~, '1']\n");
  expect(root.value).toEqual({ a: { b: true, c: 8 }, d: { b: true, c: [null, "1"] } });
});

test("puts a subchart under each alias, below its parent's values and globals", async () => {
  const defaults = await defaultsWith("global: { a: 1 }\ncache: { port: 1 }\n", {
    "Chart.yaml": `${chartYaml("app", "1.0.0")}dependencies: [{ name: db, alias: cache }, { name: db, alias: queue }]`,
    "charts/db/Chart.yaml": chartYaml("db", "1.0.0"),
    "charts/db/values.yaml": "# -- The port\nport: 2\nglobal: { a: 2, b: 2 }\n",
  });
  expect(defaults.root.value).toEqual({
    global: { a: 1 },
    cache: { port: 1, global: { a: 1, b: 2 } },
    queue: { port: 2, global: { a: 1, b: 2 } },
  });
  expect(defaults.at(["cache", "port"])?.places.map(({ chart }) => chart.metadata.name)).toEqual([
    "app",
    "db",
  ]);
  expect(defaults.describe(["cache", "port"]).text).toBe("The port");
});

test("unwraps Istio's defaults, and no other chart's", async () => {
  expect((await defaultsWith("_internal_defaults_do_not_set: { a: 1 }")).root.value).toEqual({ a: 1 });
  expect((await defaultsWith("defaults: { a: 1 }", { "templates/zzz_profile.yaml": "" })).root.value).toEqual(
    { a: 1 },
  );
  expect((await defaultsWith("defaults: { a: 1 }")).root.value).toEqual({ defaults: { a: 1 } });
});

test("a file that is broken, or that aliases make huge, has no keys", async () => {
  const levels = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  expect((await defaultsWith(`a0: &a0 1\n${levels.join("\n")}`)).root.value).toEqual({});
  expect((await defaultsWith("a: [")).root.value).toEqual({});
});

test.each([
  [
    "helm-docs",
    "a:\n  # other\n  # -- (int) One\n  # two\n  # @default -- none\n  b: 1",
    "One\ntwo\nDefault: none",
  ],
  ["older helm-docs", "# a.b -- One\na:\n  b: 1", "One"],
  ["Bitnami", "## @param a.b [nullable] One\n## @param a.c Two\n##\na:\n  b: 1\n  c: 1", "One"],
  ["plain comments", "a:\r\n  ## One\r\n  ##\r\n  b: 1\r\n", "One"],
  ["a comment after the value", 'a:\n  b: "#x" # One', "One"],
  [
    "tool directives",
    "a:\n  # @schema\n  # type: x\n  # @schema\n  # One\n  # +docs:property\n  b: # @schema x",
    "One",
  ],
  ["an example of the key before", "a:\n  c: {}\n  # d: 1\n  ## One\n  b: 1", "One"],
  ["a key that is commented out", "a:\n  c: 1\n\n  # One\n  # b: 1\nd: 1", "One"],
  ["a comment that is set apart", "a:\n  # Section\n\n  b: 1", undefined],
])("finds the description in %s", async (_, values, text) => {
  expect((await defaultsWith(values)).describe(["a", "b"]).text).toBe(text);
});

test("follows a schema's references and branches, also in a circle", async () => {
  const mode = {
    description: "One",
    anyOf: [{ type: "string", enum: ["x"] }, { const: 1 }, { $ref: "#/$defs/mode" }],
  };
  const schema = {
    properties: { a: { items: { properties: { b: { $ref: "#/$defs/mode" } } } } },
    $defs: { mode },
  };
  const defaults = await defaultsWith("", { "values.schema.json": JSON.stringify(schema) });
  expect(defaults.describe(["a", 3]).properties).toEqual(["b"]);
  expect(defaults.describe(["a", 3, "b"])).toMatchObject({
    text: "One",
    types: ["string"],
    allowed: ["x", 1],
  });
});
