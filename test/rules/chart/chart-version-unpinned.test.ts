import { expect, test } from "vitest";
import { planVettedFixes } from "../../../server/src/engine/fixes/plan.js";
import { select } from "../../../server/src/engine/selection.js";
import { chartVersionUnpinned } from "../../../server/src/rules/chart/chart-version-unpinned.js";
import { engineWith } from "../../support/engine.js";
import { ruleTester } from "../../support/rule-tester.js";
import { mirrored } from "../chart-values/charts.js";

const check = ruleTester(chartVersionUnpinned);
const release = (...lines: string[]) =>
  `resource "helm_release" "web" {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const REPOSITORY = 'repository = "https://charts.example.com"';
const UNPINNED = release(REPOSITORY, 'chart      = «"web"»');

const MIRROR = {
  ".tfhelm.yaml": "mirrors:\n  https://charts.example.com: ./mirror\n",
  "mirror/index.yaml": `apiVersion: v1\nentries:\n  web:\n${["1.9.0", "2.0.0-rc.1", "1.10.0"]
    .map((version) => `  - name: web\n    version: ${version}\n    urls: [web-${version}.tgz]\n`)
    .join("")}`,
};

const state = (metadata: unknown) =>
  JSON.stringify({
    version: 4,
    resources: [
      { mode: "managed", type: "helm_release", name: "web", instances: [{ attributes: { metadata } }] },
    ],
  });

test("does not pin unasked a version whose schema rejects the values", () =>
  check(
    {
      "main.tf": release(REPOSITORY, 'chart      = «"web"»', 'values     = ["legacy: 1"]'),
      ...mirrored({ "values.schema.json": '{ "additionalProperties": false }' }, "web"),
    },
    { titles: ["Pin the newest version at hand, 1.2.3 (its schema rejects these values)"], fixed: {} },
  ));

test("invents no version, and says why it has none", () =>
  check(UNPINNED, { message: /whichever "web" chart is newest.*No version is suggested: .+/, titles: [] }));

test("pins the newest stable version, and says that this may upgrade", () =>
  check(
    { ...MIRROR, "main.tf": UNPINNED },
    {
      titles: ["Pin the newest version, 1.10.0 (may upgrade a running release)"],
      safe: false,
      fixed: release(REPOSITORY, 'chart      = "web"', 'version    = "1.10.0"'),
    },
  ));

test.each([
  ["provider 2", [{ chart: "web", version: "1.9.0" }]],
  ["provider 3", { chart: "web", version: "1.9.0" }],
])("prefers the version in the state of %s", (_, metadata) =>
  check(
    { ...MIRROR, "main.tf": UNPINNED, "terraform.tfstate": state(metadata) },
    {
      titles: [
        "Pin the deployed version, 1.9.0",
        "Pin the newest version, 1.10.0 (may upgrade a running release)",
      ],
      fixed: release(REPOSITORY, 'chart      = "web"', 'version    = "1.9.0"'),
    },
  ),
);

test("does not take the deployed version of another chart", () =>
  check(
    { "main.tf": UNPINNED, "terraform.tfstate": state({ chart: "old", version: "1.9.0" }) },
    { titles: [] },
  ));

test("reads a state file that is given, and names one that is not a state", () => {
  const { engine, root } = engineWith({
    "main.tf": UNPINNED.replace(/[«»]/g, ""),
    "pulled.json": state({ chart: "web", version: "0.4.0" }),
  });
  engine.configure({ ...engine.options, stateFile: `${root}/pulled.json` });
  expect(engine.check(root)[0]?.fixes[0]?.title).toBe("Pin the deployed version, 0.4.0");
  engine.configure({ ...engine.options, stateFile: `${root}/main.tf` });
  expect(() => engine.check(root)).toThrow(/Cannot read the state file .*main\.tf/);
});

test("replaces a null version", () =>
  check(
    { ...MIRROR, "main.tf": release(REPOSITORY, 'chart      = "web"', "version    = «null»") },
    { fixed: release(REPOSITORY, 'chart      = "web"', 'version    = "1.10.0"') },
  ));

test("writes no one version for instances of different charts", () =>
  check(
    { ...MIRROR, "main.tf": release('for_each = toset(["web", "api"])', REPOSITORY, "chart = ««each.key»»") },
    { titles: [] },
  ));

test.each([
  ["a pinned chart", release(REPOSITORY, 'chart = "web"', 'version = "1.9.0"')],
  ["a local chart", release('chart = "${path.module}/chart"')],
  ["an archive", release('chart = "https://charts.example.com/web-1.0.0.tgz"')],
  ["an OCI tag", release('chart = "oci://registry.example.com/charts/web:1.0.0"')],
  ["an unknown version", `variable "v" {}\n${release(REPOSITORY, 'chart = "web"', "version = var.v")}`],
  [
    "a placeholder",
    `variable "v" {\n  default = null\n}\n${release(REPOSITORY, 'chart = "web"', "version = var.v")}`,
  ],
  ["an unknown chart", `variable "c" {}\n${release("chart = var.c")}`],
])("accepts %s", (_, module) => check(module));

test("pins each chart of a for_each by its key", async () => {
  const lines = ['for_each   = toset(["web", "db"])', REPOSITORY, "chart      = each.key"];
  const index = `${MIRROR["mirror/index.yaml"]}  db:\n  - { name: db, version: 3.0.0, urls: [db.tgz] }\n`;
  const { engine, root } = engineWith({
    ...MIRROR,
    "mirror/index.yaml": index,
    "main.tf": release(...lines),
  });
  const { rewrites } = await planVettedFixes(engine, select(engine, [root]), () => true);
  expect(rewrites.map(({ after }) => after)).toEqual([
    release(...lines, "", "version = {", '  db  = "3.0.0"', '  web = "1.10.0"', "}[each.key]").replace(
      "  \n",
      "\n",
    ),
  ]);
});
