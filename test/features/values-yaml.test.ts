import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { releasesUnder } from "../../server/src/features/values/releases.js";
import { valuesYaml } from "../../server/src/features/values/yaml.js";
import { engineWith, requiring } from "../support/engine.js";

/** The body starts on line 2. Runs of spaces before a comment are shown as one. */
function preview(body: string, files: Record<string, string> = {}, showSensitive = false): string {
  const main = `resource "helm_release" "app" {\n${body}\n}\n`;
  const { engine, root } = engineWith({ ...requiring(3), "main.tf": main, ...files });
  const options = { showSensitive, displayPath: (file: string) => path.basename(file) };
  const texts = releasesUnder(engine, root).map((release) => valuesYaml(release, options).text);
  return texts.join("").replace(/(\S) +# (?=values |set|may )/g, "$1 # ");
}

const withoutHeader = (text: string) => text.split("\n").slice(2, -1);

test("says where each value came from and what it overrode", () => {
  const text = preview(
    `values = [file("values.yaml"), yamlencode({ replicas = 2 })]
     set = [{ name = "replicas", value = local.replicas }]`,
    {
      "values.yaml": "replicas: 1\nenv:\n  - name: A\n    value: 'no'\nlabels: {}\n",
      "locals.tf": "locals {\n  replicas = 3\n}\n",
    },
  );
  expect(text).toBe(`# helm_release.app (main.tf:1)
# Provider 3 applies because the constraint "~> 3.0" rules out provider 2.
replicas: 3 # set main.tf:3 from locals.tf:2; overrides 2 (values main.tf:2), 1 (values values.yaml:1)
env:
  - name: A # values values.yaml:3
    value: "no" # values values.yaml:4
labels: {} # values values.yaml:5
`);
});

test("shows unknown values as their expression, and why Terraform fails", () => {
  const text = preview(
    `set = [{ name = "ip", value = a.b.ip }, { name = "host", value = "\${var.env}.example.com" },
       { name = "ca", value = file("ca.pem") }]`,
    { "more.tf": 'resource "a" "b" {}\nvariable "env" {}\n' },
  );
  expect(withoutHeader(text)).toEqual([
    "ip: ${a.b.ip} # set main.tf:2; known at plan or apply",
    'host: "${var.env}.example.com" # set main.tf:2; known at plan or apply',
    expect.stringMatching(
      /^ca: .* # set main.tf:3; Terraform fails: there is no file .*ca.pem \(main.tf:3\)$/,
    ),
  ]);
});

test("shows a partly unknown value without the YAML syntax around it", () => {
  const text = preview('values = [templatefile("values.tftpl", { x = var.x })]', {
    "variables.tf": 'variable "x" {}',
    "values.tftpl": "a: \"${x}\"\nb:\n  c: |\n    url=${x}\n    debug\nd: 'it''s ${x}'\n",
  });
  expect(parse(text)).toEqual({ a: "${var.x}", b: { c: "url=${var.x}\ndebug\n" }, d: "it's ${var.x}" });
});

test("notes open maps, and the inputs that it could not merge", () => {
  const text = preview(
    `values = [yamlencode({ labels = merge(var.x, { a = "b" }) }), var.x, "c: 1\\n---\\nd: 2"]
     set = var.x ? [{ name = "debug", value = "true" }] : []
     set_wo = [{ name = "token", value = "hunter2" }]`,
    { "variables.tf": 'variable "x" {}' },
  );
  expect(withoutHeader(text)).toEqual([
    "labels: # may hold more keys",
    "  a: b # values main.tf:2",
    "c: 1 # values main.tf:2",
    "",
    "# Helm may get more than this: some of the input is not known from the code.",
    "# Not merged:",
    "#   values main.tf:2: known at plan or apply; it can override earlier values",
    "#   values main.tf:2: the provider drops all from main.tf:2 on, which starts a second YAML document",
    "#   set_wo main.tf:4: token: ignored without set_wo_revision",
    "# Not merged, as they depend on a condition or a loop:",
    "#   set main.tf:3: debug = true",
  ]);
});

test("gives the provider's error, and marks a release that is switched off", () => {
  const lines = withoutHeader(preview('count = 0\nset = [{ name = "hosts", value = "a,b" }]'));
  expect(lines.slice(0, 3)).toEqual([
    "# Switched off by count or for_each, and shown as if on.",
    "# ERROR: Helm gets nothing, since the provider rejects set at main.tf:3:",
    '#   Failed parsing key "hosts" with value a,b: key "b" has no value',
  ]);
});

const SECRETS = 'variable "secret" {\n sensitive = true\n default = "hunter2"\n}\nvariable "x" {}';

test.each([
  'set_sensitive = [{ name = "a", value = "hunter2" }]',
  'set = [{ name = "a", value = "x-${var.secret}-${var.x}" }]',
  'values = ["a: ${var.secret}"]\nset = [{ name = "a", value = "public" }]',
  "values = [yamlencode({ a = [{ b = var.secret }] })]",
  'values = [sensitive("a: hunter2")]',
  'set_sensitive = var.x ? [{ name = "a", value = "hunter2" }] : []',
  'set_sensitive = [{ name = "a", value = "x,hunter2=y" }]',
  'values = ["a: ${sensitive("x\\nhunter2: y")}"]',
])("masks the secret in %s unless asked", (body) => {
  const masked = preview(body, { "variables.tf": SECRETS });
  expect(masked).toContain("(sensitive ");
  expect(masked).not.toContain("hunter2");
  expect(preview(body, { "variables.tf": SECRETS }, true)).toContain("hunter2");
});

test("shows text of several lines as a block", () => {
  expect(withoutHeader(preview('values = [yamlencode({ a = ["x\\n\\n  y\\n"] })]'))).toEqual([
    "a:",
    "  - | # values main.tf:2",
    "    x",
    "",
    "      y",
  ]);
});

test("any values read back as themselves, whatever the comments quote", () => {
  const pieces = ["a", "no", "1", "1e3", " ", "\n", "\r", "\t", "#", ": ", "- ", '"', "${a}", "<<", "---"];
  const unit = fc.constantFrom(...pieces, "\u0085", "\u2028", "\u001b", "\u202e", "é", "k".repeat(1100));
  const text = fc.string({ unit, maxLength: 5 });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.constantFrom(null, true, 0, -1.5, 1e21, 1e-7),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(text, tie("value"), { maxKeys: 3 }),
    ),
  }));
  const readsBack = (earlier: string, later: unknown) => {
    const shown = preview('values = [for each in jsondecode(file("values.json")) : jsonencode(each)]', {
      "values.json": JSON.stringify([{ a: earlier }, { a: later }]),
    });
    expect(shown).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}\u2028]/u);
    for (const version of ["1.1", "1.2"] as const) expect(parse(shown, { version })).toEqual({ a: later });
  };
  fc.assert(fc.property(text, value, readsBack), { seed: 3, numRuns: 100 });
});
