import { describe, expect, test } from "vitest";
import { complete } from "../../server/src/features/completion/completion.js";
import { completing, editing, releaseWith } from "./completion-support.js";

const CONTROLLER = ["kind", "service", "priority"];
const GROUP = "service.beta.kubernetes.io/azure-load-balancer-resource-group";
const INTERNAL = "service.beta.kubernetes.io/azure-load-balancer-internal";
const ESCAPED = GROUP.replaceAll(".", "\\\\.");

const heredoc = (yaml: string) => `values = [<<-EOT\n${yaml.replace(/^/gm, "    ")}\n  EOT\n  ]`;
const encoded = (object: string) => `values = [yamlencode({\n${object}\n})]`;
const loop = (map: string) =>
  `dynamic "set" {\n  for_each = {\n${map}\n  }\n  content {\n    name = set.key\n    value = set.value\n  }\n}`;
const inFile = (yaml: string) => ({ "main.tf": releaseWith('values = [file("v.yaml")]'), "v.yaml": yaml });
const inTemplate = (yaml: string) => ({
  "main.tf": releaseWith('values = [templatefile("v.tftpl", { on = false, n = 1 })]'),
  "v.tftpl": yaml,
});

describe("offers the keys of a map, and writes one as the place needs", () => {
  test.each([
    ["a block", 'set {\n name = "controller.$0"\n value = ""\n}', 'name = "controller.kind"'],
    ["a list", 'set = [{\n name = "controller.se$0rv.x"\n}]', 'name = "controller.kind.x"'],
    ["a string that is not closed", 'set = [{\n name = "controller.k$0\n}]', 'name = "controller.kind'],
    ["a map that feeds a loop", loop('"controller.$0" = 1'), '"controller.kind" = 1'],
    ["such a key without a value", loop('"controller.$0"'), '"controller.kind"'],
    ["such a key without its last quote", loop('"controller.$0\n"a" = 1'), '"controller.kind'],
    [
      "a map whose keys get a prefix",
      'set = [for k, v in {\n$0\n} : { name = "controller.${k}", value = v }]',
      "kind =",
    ],
    ["a blank line of a heredoc", heredoc("controller:\n  $0\nenv: []"), "kind:"],
    ["a heredoc that does not parse", heredoc("controller:\n  ki$0\n  other: [\nenv: []"), "kind:"],
    ["a key that has its value", heredoc("controller:\n  k$0x: 1"), "kind: 1"],
    ["a quoted key", heredoc('controller:\n  "k$0": 1'), '"kind": 1'],
    ["a flow map", heredoc("controller: { a: [1, 2], $0 }"), "controller: { a: [1, 2], kind:  }"],
    ["an empty object", encoded("controller = {\n$0\n}"), "kind ="],
    ["a half-typed object key", encoded("controller = {\nki$0\nother = 1\n}"), "kind ="],
    ["an object key with a value", encoded("controller = { k$0 = 1 }"), "controller = { kind = 1 }"],
    ["a merged object", encoded("controller = merge({ a = 1 }, {\n$0\n})"), "kind ="],
    ["an object inside a heredoc", heredoc("controller: ${jsonencode({\n$0\n})}"), "kind ="],
    ["a values file", inFile("controller:\r\n  # note\r\n\r\n  $0\r\n"), "kind:"],
    ["the end of a values file", inFile("controller:\n  $0"), "kind:"],
    ["a template", inTemplate("replicaCount: ${n}\ncontroller:\n  k$0\n"), "kind:"],
    ["a branch that is not taken", inTemplate("controller:\n%{ if on }\n  k$0\n%{ endif }\n"), "kind:"],
    [
      "a local in another file",
      {
        "main.tf": releaseWith("values = [yamlencode({ controller = local.c })]"),
        "l.tf": "locals {\n c = {\n$0\n}\n}",
      },
      "kind =",
    ],
  ])("in %s", async (_, example, line) => {
    const { labels, accept } = await completing(example);
    expect(labels).toEqual(CONTROLLER);
    expect(accept("kind")).toBe(line);
  });
});

test("gives the type, the default and the comment as text", async () => {
  const { items } = await completing('set = [{ name = "controller.service.$0" }]');
  expect(items[0]).toMatchObject({
    label: "enabled",
    detail: "boolean = true",
    markdown: [
      "`controller.service.enabled`: boolean",
      "Whether there is a \\*Service\\*",
      "**Default:** `true`",
      "From the chart web 1.0.0.",
    ].join("\n\n"),
  });
});

test("leaves out the keys that the map has already", async () => {
  expect(
    (await completing(heredoc("controller:\n  kind: a\n  $0\n  service:\n    priority: 1"))).labels,
  ).toEqual(["priority"]);
  expect((await completing(encoded("controller = {\nkind = 1\n$0\n}"))).labels).toEqual([
    "service",
    "priority",
  ]);
});

test("knows the keys of a list's items", async () => {
  expect((await completing('set = [{ name = "env[0].$0" }]')).labels).toEqual(["name", "secret"]);
  expect((await completing(heredoc("env:\n- name: a\n  $0"))).labels).toEqual(["secret"]);
  expect((await completing(heredoc("env:\n  - name: a\n  - $0"))).labels).toEqual(["name", "secret"]);
});

test("escapes or quotes a key that needs it", async () => {
  expect((await completing('set = [{\nname = "$0"\n}]')).accept("grafana.ini")).toBe(
    'name = "grafana\\\\.ini"',
  );
  expect((await completing(loop("$0"))).accept("grafana.ini")).toBe('"grafana\\\\.ini" =');
  expect((await completing(encoded("$0"))).accept("grafana.ini")).toBe('"grafana.ini" =');
  expect((await completing(heredoc("grafana.ini:\n  $0"))).accept("on")).toBe('"on":');
});

describe("writes an annotation as one key", () => {
  test.each([
    [
      'set = [{\nname = "controller.service.annotations.$0"\n}]',
      `name = "controller.service.annotations.${ESCAPED}"`,
    ],
    [
      'set = [{\nname = "service.annotations.service.beta.k$0"\n}]',
      `name = "service.annotations.${ESCAPED}"`,
    ],
    ['set = [{\nname = "service.annotations.service\\\\.b$0"\n}]', `name = "service.annotations.${ESCAPED}"`],
    [heredoc("service:\n  annotations:\n    service.b$0"), `${GROUP}:`],
    [encoded("service = { annotations = {\nservice.b$0\n} }"), `"${GROUP}" =`],
    [encoded('service = { annotations = {\n"ser$0" = ""\n} }'), `"${GROUP}" = ""`],
    [
      'set = [for k, v in {\n"s$0" = 1\n} : { name = "service.annotations.${replace(k, ".", "\\\\.")}", value = v }]',
      `"${GROUP}" = 1`,
    ],
  ])("%s", async (example, line) => expect((await completing(example)).accept(GROUP)).toBe(line));
});

test("offers only the annotations that suit the object", async () => {
  const { labels } = await completing('set = [{ name = "serviceAccount.annotations.$0" }]');
  expect(labels).toContain("eks.amazonaws.com/role-arn");
  expect(labels).not.toContain(GROUP);
});

describe("offers enum and boolean values", () => {
  test.each([
    ['set = [{\nname = "controller.kind"\nvalue = "$0"\n}]', "DaemonSet", 'value = "DaemonSet"'],
    ['set {\nname = "controller.kind"\nvalue = $0\n}', "DaemonSet", 'value = "DaemonSet"'],
    [loop('"controller.service.enabled" = f$0'), "false", '"controller.service.enabled" = false'],
    [heredoc("controller:\n  kind: $0"), "DaemonSet", "kind: DaemonSet"],
    [heredoc("env:\n  - secret: t$0"), "true", "- secret: true"],
    [encoded("controller = {\nkind = $0\n}"), "Deployment", 'kind = "Deployment"'],
    [heredoc(`podAnnotations:\n  ${INTERNAL}: $0`), "true", `${INTERNAL}: "true"`],
  ])("%s", async (example, label, line) => {
    const { labels, accept } = await completing(example);
    expect(labels).toHaveLength(2);
    expect(accept(label)).toBe(line);
  });
});

test.each([
  heredoc("controller: |\n  $0"),
  heredoc("controller:\n  # k$0"),
  heredoc("controller:\n  kind: ${va$0}"),
  heredoc("controller:$0"),
  encoded("# $0"),
  'description = "$0"',
  'set = [{ name = "controller.kind", $0 }]',
  'set = [{ name = "replicaCount", value = "$0" }]',
])("offers nothing in %s", async (example) => expect((await completing(example)).labels).toEqual([]));

test("leaves the file's text as it was", async () => {
  const { engine, root, cursor } = await editing(encoded("$0"));
  complete(engine, [root], cursor);
  expect(engine.sources.read(cursor.file.path)).toMatchObject({ source: { text: cursor.file.text } });
});

describe("in a repository", () => {
  const remote = (chart: string, version: string) => ({
    "main.tf": `resource "helm_release" "a" {\nrepository = "https://c.example.com"\nchart = "${chart}"\nversion = "${version}"\n}`,
    ".tfhelm.yaml": "mirrors:\n  https://c.example.com: ./mirror\n",
    "mirror/a/Chart.yaml": "name: web\nversion: 1.9.0\n",
    "mirror/b/Chart.yaml": "name: web\nversion: 1.10.0\nappVersion: v7\n",
    "mirror/c/Chart.yaml": "name: db\nversion: 3.0.0\n",
  });

  test("offers versions, the newest first", async () => {
    const { items, accept } = await completing(remote("web", "1.$0"));
    expect(items.map(({ label, detail }) => [label, detail])).toEqual([
      ["1.10.0", "app v7, newest stable"],
      ["1.9.0", ""],
    ]);
    expect(accept("1.9.0")).toBe('version = "1.9.0"');
  });

  test.each(["$0", "we$0"])("offers charts for %s", async (chart) => {
    const { labels, accept } = await completing(remote(chart, ""));
    expect(labels).toEqual(["db", "web"]);
    expect(accept("web")).toBe('chart = "web"');
  });
});
