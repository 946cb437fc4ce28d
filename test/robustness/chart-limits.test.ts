import { expect, test } from "vitest";
import { checkNow, withChartData } from "../../server/src/engine/check-paths.js";
import { select } from "../../server/src/engine/selection.js";
import { engineWith } from "../support/engine.js";

type Files = Record<string, string>;

const TEMPLATE = "chart/templates/big.yaml";
const VALUES = "chart/values.yaml";
const SCHEMA = "chart/values.schema.json";
const METADATA = "apiVersion: v2\nname: app\nversion: 1.0.0\n";

const times = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join("");
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
const ALIASES = `a0: &a0 [x]\n${times(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`)}`;

/** Charts inside each other. */
const subcharts = (depth: number, more = ""): Files =>
  Object.fromEntries(
    Array.from({ length: depth }, (_, level) => [
      `chart/${"charts/app/".repeat(level)}Chart.yaml`,
      METADATA + more,
    ]),
  );

const SCENARIOS: [string, RegExp, () => Files][] = [
  ["deep defaults", /"values\.yaml" .*200 levels/, () => ({ [VALUES]: `host: a\nb: ${nested(5000)}` })],
  ["aliases in defaults", /"values\.yaml" .*100000 values/, () => ({ [VALUES]: `host: a\n${ALIASES}` })],
  ["large defaults", /"values\.yaml" .*5 MiB/, () => ({ [VALUES]: `host: a\n${"\n".repeat(6e6)}` })],
  [
    "a subchart's defaults",
    /"charts\/app\/values\.yaml" .*200 levels/,
    () => ({ ...subcharts(2), "chart/charts/app/values.yaml": `a: ${nested(300)}` }),
  ],
  ["a large template", /"templates\/big\.yaml" .*5 MiB/, () => ({ [TEMPLATE]: "a".repeat(6e6) })],
  ["many actions", /200000 tokens/, () => ({ [TEMPLATE]: "{{.a}}".repeat(110_000) })],
  ["a long action", /4000 tokens in an action/, () => ({ [TEMPLATE]: `{{ list ${"1 ".repeat(5000)}}}` })],
  ["deep blocks", /200 levels/, () => ({ [TEMPLATE]: "{{ if .a }}".repeat(300) })],
  ["deep parentheses", /200 levels/, () => ({ [TEMPLATE]: `{{ ${"(".repeat(300)}1${")".repeat(300)} }}` })],
  [
    "loops in loops",
    /its templates pass .*1500000 steps/,
    () => ({ [TEMPLATE]: "{{ range list 1 2 3 4 }}".repeat(20) + "{{ end }}".repeat(20) }),
  ],
  [
    "a chain of includes",
    /depth of nested includes/,
    () => ({
      [TEMPLATE]: `${times(10_000, (n) => `{{define "t${n}"}}{{include "t${n + 1}" .}}{{end}}`)}{{include "t0" .}}`,
    }),
  ],
  ["a deep schema", /"values\.schema\.json" .*200 levels/, () => ({ [SCHEMA]: `{"a": ${nested(20_000)}}` })],
  [
    "many patterns",
    /500 patterns/,
    () => ({ [SCHEMA]: `{"anyOf": [${times(501, (n) => `{"pattern": "${n}"},`)}{}]}` }),
  ],
  ["a wide schema", /5000 objects/, () => ({ [SCHEMA]: `{"anyOf": [${"{},".repeat(6000)}{}]}` })],
  [
    "references that double",
    /5000 objects/,
    () => ({
      [SCHEMA]: `{${times(40, (n) => `"d${n}": {"anyOf": [{"$ref": "#/d${n + 1}"}, {"$ref": "#/d${n + 1}"}]},`)} "$ref": "#/d0"}`,
    }),
  ],
  ["a large Chart.yaml", /over 256 KiB/, () => ({ "chart/Chart.yaml": METADATA + "\n".repeat(300_000) })],
  ["aliases in Chart.yaml", /too many levels or aliases/, () => ({ "chart/Chart.yaml": METADATA + ALIASES })],
  ["a long .helmignore", /1000 patterns/, () => ({ "chart/.helmignore": "a\n".repeat(1001) })],
  ["a slow .helmignore", /4 stars/, () => ({ "chart/.helmignore": "*a".repeat(30) })],
  ["deep subcharts", /nested more than 20 deep/, () => subcharts(23)],
  [
    "aliases of subcharts",
    /1000 subcharts/,
    () => subcharts(15, "dependencies: [{ name: app, alias: a }, { name: app, alias: b }]\n"),
  ],
];

test.each(SCENARIOS)(
  "%s: a finding names the limit, and only the rest is checked",
  async (_, limit, files) => {
    const findings = await findingsWith(files());
    expect(findings.map(({ rule }) => rule)).toEqual(["analysis-limit", "set-name-escaping"]);
    expect(findings[0]?.message).toMatch(limit);
  },
);

test("within the limits, the same release is checked against the chart", async () => {
  const rules = (await findingsWith({})).map(({ rule }) => rule);
  expect(rules).toEqual(["chart-key-unread", "set-name-escaping"]);
});

test("a schema's pattern takes linear time", async () => {
  const [first] = await findingsWith({ [SCHEMA]: '{"properties": {"typo": {"pattern": "^(a+)+$"}}}' });
  expect(first?.message).toMatch(/"typo" must match pattern/);
});

test("a remote chart with too many versions is named too", async () => {
  const findings = await findingsWith({
    "main.tf": 'version = "1.0.0"',
    ".tfhelm.yaml": "mirrors:\n  https://charts.example.com: ./mirror\n",
    "mirror/index.yaml": `{"entries": {"app": [${"{},".repeat(20_000)}{}]}}`,
  });
  expect(findings.map(({ message }) => message)).toEqual([expect.stringMatching(/more than 20000 versions/)]);
});

/** The chart requires a value that only its defaults give, so defaults that count as empty would show. */
async function findingsWith(files: Files) {
  const { engine, root } = engineWith({
    "main.tf": `resource "helm_release" "app" {
  name  = "app"
  chart = "\${path.module}/chart"
  set = [
    { name = "typo", value = "${"a".repeat(50)}!" },
    { name = "podAnnotations.example.com/a", value = "a" },
  ]
}
`,
    "chart/Chart.yaml": METADATA,
    [VALUES]: "host: a\n",
    [SCHEMA]: '{"required": ["host"]}',
    "chart/templates/a.yaml": 'a: {{ required "" .Values.host }}\nb: {{ toYaml .Values.podAnnotations }}\n',
    ...files,
  });
  return withChartData(engine, () => checkNow(engine, select(engine, [root])));
}
