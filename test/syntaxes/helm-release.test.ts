import { describe, expect, test } from "vitest";
import { HASHICORP_SCOPE, OWN_SCOPE, tokenize } from "./tokenize.js";

describe.each([OWN_SCOPE, HASHICORP_SCOPE])("in %s", (root) => {
  async function release(body: string) {
    const { coloured, closed } = await tokenize(root, `resource "helm_release" "a" {\n${body}\n}\n`);
    expect(closed).toBe(true);
    return coloured;
  }
  const values = (...lines: string[]) =>
    release(["  values = [<<-YAML", ...lines.map((line) => `    ${line}`), "  YAML", "  ]"].join("\n"));

  test.each([
    "values = [<<EOT\nkey: 1\nEOT\n]",
    'values = [\n  file("a.yaml"), # base\n  <<-EOT\n    key: 1\n  EOT\n  ,\n]',
    'values = concat(var.extra, [var.on ? <<-EOT\n  key: 1\n  EOT\n  : ""])',
  ])("colours YAML in %j", async (body) => {
    const coloured = await release(`${body}\ndescription = <<EOT\nprose: 2\nEOT`);
    expect(coloured("entity.name.tag")).toEqual(["key"]);
    expect(coloured("constant.numeric.yaml")).toEqual(["1"]);
  });

  test.each([
    "values = [yamlencode({\n  script = <<-EOT\n    echo: 1\n  EOT\n})]",
    "other_values = [<<EOT\nkey: 1\nEOT\n]",
    "# values = [<<EOT\nkey = 1",
    'name = "web.example"\nsettings {\n  name = "a.b"\n}',
  ])("leaves %j alone", async (body) => {
    expect((await release(body))("entity.name.tag")).toEqual([]);
  });

  test("tells keys, scalars and comments apart", async () => {
    const coloured = await values(
      "prometheus.io/scrape: yes # why",
      "url: http://a.example/#top",
      "list:",
      '  - "quoted key": v1.2',
      "  - { port: 80, tags: [no way, -1] }",
    );
    expect(coloured("entity.name.tag")).toEqual([
      "prometheus.io/scrape",
      "url",
      "list",
      '"quoted key"',
      "port",
      "tags",
    ]);
    expect(coloured("string.unquoted.plain")).toEqual(["http://a.example/#top", "v1.2", "no way"]);
    expect(coloured("constant")).toEqual(["yes", "80", "-1"]);
    expect(coloured("comment")).toEqual(["#", "why"]);
  });

  test("keeps its place across interpolations and directives", async () => {
    const coloured = await values(
      "%{ if var.a ? true : false ~}",
      'host: "${lookup(var.b, "k: }")}.example"',
      "${var.c}/name:",
      '  - ${var.d ? "x" : "y"}',
      "%{ endif ~}",
      "last: 1",
    );
    expect(coloured("entity.name.tag")).toEqual(["host", "/name", "last"]);
    expect(coloured("variable.other.member")).toEqual(["a", "b", "c", "d"]);
  });

  test("treats a block scalar as text until its indentation ends", async () => {
    const coloured = await values(
      "a: |",
      "  not: a key",
      "",
      "  # text",
      "b:",
      "  - c: >-",
      "      x: 1",
      "    d: 2",
    );
    expect(coloured("entity.name.tag")).toEqual(["a", "b", "c", "d"]);
    expect(coloured("string.unquoted.block")).toEqual(["not: a key", "# text", "x: 1"]);
  });

  test.each(['a: "open', "a: [open", "a: ${open("])("returns to HCL after %j", async (line) => {
    const coloured = await release(`values = [<<EOT\n${line}\nEOT\n]\nwait = true`);
    expect(coloured("constant.language.hcl")).toEqual(["true"]);
  });

  const path = String.raw`"hosts[0].notes.a\\.io/b"`;
  test.each([
    `set {\n  name = ${path}\n  value = "x.y"\n}`,
    `set_sensitive { name = ${path} }`,
    `dynamic "set" {\n  for_each = var.a\n  content {\n    name = ${path}\n  }\n}`,
    `set = [{ value = "x.y", name = ${path} }]`,
    `set_list = concat(var.a, [\n  for b in var.b : {\n    "name" : ${path}\n  }\n])`,
  ])("colours the parts of the path in %j", async (body) => {
    const coloured = await release(`${body}\nname = "my.release"`);
    expect(coloured("entity.name.tag.set-path")).toEqual(["hosts", "notes", "a", "io/b"]);
    expect(coloured("keyword.operator.separator.set-path")).toEqual(["[", "]", ".", "."]);
    expect(coloured("constant.numeric.index")).toEqual(["0"]);
    expect(coloured("constant.character.escape.set-path")).toEqual(["\\\\."]);
  });

  test("marks a single backslash, and splits no interpolation", async () => {
    const coloured = await release('set = [{ name = "a\\.b.${var.c}" }]');
    expect(coloured("invalid")).toEqual(["\\."]);
    expect(coloured("keyword.operator.separator.set-path")).toEqual(["."]);
  });
});
