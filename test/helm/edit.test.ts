import { describe, expect, test } from "vitest";
import { appendDocument, setArgument } from "../../server/src/helm/edit/argument.js";
import { addEntry, removeEntry } from "../../server/src/helm/edit/entry.js";
import { setValue, type SetValueOptions } from "../../server/src/helm/edit/value.js";
import type { Release } from "../../server/src/helm/release.js";
import { nodeAt } from "../../server/src/helm/values/tree.js";
import type { Edit } from "../../server/src/text/edit.js";
import { editor, release, type Files } from "./edit-support.js";

type Change = (release: Release) => Edit[] | undefined;

/** Sets `a.new`, beside `a.old` if there is one. */
const give =
  (expression = "var.x", options: SetValueOptions = {}): Change =>
  (it) =>
    setValue(it, ["a", "new"], { expression }, { beside: nodeAt(it.values, ["a", "old"]), ...options });

function changed(major: 2 | 3, files: Files, change = give()): Files | undefined {
  return editor(major, files)(change)?.changed;
}

function check(major: 2 | 3, before: string, after: string | undefined, change = give(), rest = ""): void {
  const expected = after === undefined ? undefined : { "main.tf": release(after) + rest };
  expect(changed(major, { "main.tf": release(before) + rest }, change)).toEqual(expected);
}

const block = (name: string, value: string, kind = "set") =>
  `${kind} {\n  name  = "${name}"\n  value = ${value}\n}`;
const NEW_ITEM = '[\n  {\n    name  = "a.new"\n    value = var.x\n  },\n]';
const NEW_DOCUMENT = "yamlencode({\n  a = {\n    new = var.x\n  }\n})";
const heredoc = (yaml: string) => `values = [<<-EOT\n${yaml.replace(/^/gm, "  ")}\nEOT\n]`;

describe("entries", () => {
  test("a first one has the provider's syntax", () => {
    check(2, "", block("a.new", "var.x"));
    check(3, "", `set = ${NEW_ITEM}`);
  });

  test("a block goes right after its neighbour", () => {
    const [old, last] = [block("a.old", "1"), block("z", "1")];
    check(2, `${old}\n\n${last}`, `${old}\n\n${block("a.new", "var.x")}\n\n${last}`);
  });

  test("an item is as long as its neighbour, and in its branch", () =>
    check(
      3,
      'set = true ? [{ name = "a.old", value = 1 }] : []',
      'set = true ? [{ name = "a.old", value = 1 }, { name = "a.new", value = var.x }] : []',
    ));

  test("a computed list is extended", () => {
    check(3, "set = var.set", `set = concat(var.set, ${NEW_ITEM})`);
    check(3, "set = concat(var.a, var.b)", `set = concat(var.a, var.b, ${NEW_ITEM})`);
  });

  test("a list that can be null is guarded", () =>
    check(
      3,
      "set = var.set",
      `set = concat(coalesce(var.set, []), ${NEW_ITEM})`,
      give(),
      'variable "set" { default = null }\n',
    ));

  test("a secret becomes set_sensitive", () =>
    check(
      2,
      heredoc("a: {}"),
      `${heredoc("a: {}")}\n\n${block("a.new", "var.x", "set_sensitive")}`,
      give("var.x", { sensitive: true }),
    ));

  test("nothing can go below a scalar that an entry gives", () => check(2, block("a", "1"), undefined));

  test("provider 2 has no set_wo", () =>
    check(2, "", undefined, (it) => addEntry(it, "set_wo", { name: '"a"', value: "1" })));

  test("the last entry takes its argument with it", () =>
    check(
      3,
      'set = [{ name = "a", value = 1 }]',
      "",
      (it) => it.entries[0] && removeEntry(it, it.entries[0]),
    ));
});

describe("documents", () => {
  test("a heredoc interpolates, above the comments of the next key", () =>
    check(
      3,
      heredoc("a:\n    old: 1 # one\n# next\nz: 1"),
      heredoc("a:\n    old: 1 # one\n    new: ${var.x}\n# next\nz: 1"),
    ));

  test.each([
    ["a: {} # none", "a: # none\n  new: ${var.x}"],
    ["a:", "a:\n  new: ${var.x}"],
    ["a:\n  old: |\n    text", "a:\n  old: |\n    text\n  new: ${var.x}"],
    ["a:\n  old:\n  - 1 # one\n# next\nz: 1", "a:\n  old:\n  - 1 # one\n  new: ${var.x}\n# next\nz: 1"],
    ["a:\n  old: ${var.y}", "a:\n  old: ${var.y}\n  new: ${var.x}"],
  ])("%j is extended", (before, after) => check(3, heredoc(before), heredoc(after)));

  test.each(["a: &shared\n  old: 1\nb: *shared", "a:\n  old: 1\n${var.more}", "a: ${jsonencode(var.a)}"])(
    "%j is left alone",
    (yaml) => {
      const added = `\n  ,\n${NEW_DOCUMENT.replace(/^/gm, "  ")}\n]`;
      check(3, heredoc(yaml), heredoc(yaml).replace(/\n\]$/, added));
    },
  );

  test("a template gets a variable", () => {
    const call = (variables: string) =>
      release(`values = [templatefile("\${path.module}/v.tftpl", ${variables})]`);
    expect(changed(3, { "main.tf": call("{ new = 1 }"), "v.tftpl": "a:\n  old: ${new}\n" })).toEqual({
      "main.tf": call("{ new = 1, new_2 = var.x }"),
      "v.tftpl": "a:\n  old: ${new}\n  new: ${new_2}\n",
    });
  });

  test("a plain file takes a literal, and no expression", () => {
    const files = { "main.tf": release('values = [file("v.yaml")]'), "v.yaml": "a:\n  old: 1\n" };
    expect(changed(3, files, give('"yes"'))).toEqual({ "v.yaml": 'a:\n  old: 1\n  new: "yes"\n' });
    expect(changed(3, files)).toEqual({ "main.tf": release(`values = [file("v.yaml"), ${NEW_DOCUMENT}]`) });
  });

  test.each([
    ["local", "yamlencode(local.v)", "locals {\n  v = { a = { old = 1 } }\n}\n"],
    ["template", 'templatefile("v.tftpl", {})', ""],
  ])("a %s that another release reads is left alone", (_, document, locals) => {
    const rest = release(`values = [${document}]`, "other") + locals;
    const files = { "main.tf": release(`values = [${document}]`) + rest, "v.tftpl": "a:\n  old: 1\n" };
    expect(changed(3, files)).toEqual({
      "main.tf": release(`values = [${document}, ${NEW_DOCUMENT}]`) + rest,
    });
  });

  test("each stays out of a local", () => {
    const rest = "locals {\n  v = { a = { old = 1 } }\n}\n";
    const after = `values = [yamlencode(local.v), ${NEW_DOCUMENT.replace("var.x", "each.key")}]`;
    check(3, "values = [yamlencode(local.v)]", after, give("each.key"), rest);
  });

  test("a null is not given an entry below it, which the provider rejects", () => {
    const files = { "main.tf": release(`values = [file("v.yaml")]\n\n${block("z", "1")}`), "v.yaml": "a:\n" };
    expect(changed(2, files)).toEqual({
      "main.tf": release(`values = [file("v.yaml"), ${NEW_DOCUMENT}]\n\n${block("z", "1")}`),
    });
  });

  test("a document that a default switches on gets no value that must always apply", () => {
    const document = 'var.on ? yamlencode({ a = { b = 1 } }) : ""';
    const rest = 'variable "on" { default = true }\n';
    check(3, `values = [${document}]`, `values = [${document}, ${NEW_DOCUMENT}]`, give(), rest);
  });

  test("a first document goes above the entries", () =>
    check(
      2,
      block("z", "1"),
      `values = ${"[\n" + NEW_DOCUMENT.replace(/^/gm, "  ")},\n]\n\n${block("z", "1")}`,
      (it) => appendDocument(it, NEW_DOCUMENT),
    ));
});

describe("arguments", () => {
  const pin: Change = (it) => setArgument(it, "version", '"1.0.0"');

  test("version follows chart", () =>
    expect(changed(3, { "main.tf": release("wait = false") }, pin)).toEqual({
      "main.tf":
        'resource "helm_release" "app" {\n  chart   = "./chart"\n  version = "1.0.0"\n\n  wait = false\n}\n',
    }));

  test("an override file has the last word", () => {
    const override = (version: string) => `resource "helm_release" "app" {\n  version = "${version}"\n}\n`;
    expect(changed(3, { "main.tf": release(""), "override.tf": override("") }, pin)).toEqual({
      "override.tf": override("1.0.0"),
    });
  });

  test("JSON is not edited", () => {
    const files = {
      "main.tf.json": JSON.stringify({ resource: { helm_release: { app: { chart: "./chart" } } } }),
    };
    expect([changed(3, files, pin), changed(3, files), changed(2, files)]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
});
