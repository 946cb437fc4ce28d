import { expect, test } from "vitest";
import { chart, release, tree } from "./support.js";

const TO = ["--chart", "app", "--to", "2.0.0"];
const LOCAL = 'locals {\n  v = "1.0.0"\n}\n';
const VARIABLE = 'variable "v" {}\n';
const DEFAULT = 'variable "v" {\n  default = "1.0.0"\n}\n';
const call = (source: string, body = "") => `module "m" {\n  source = "${source}"\n${body}}\n`;
const INSTALLED = {
  ".terraform/modules/modules.json": JSON.stringify({
    Modules: [{ Key: "m", Source: "registry.terraform.io/a/helm/b", Dir: ".terraform/modules/m" }],
  }),
  ".terraform/modules/m/main.tf": DEFAULT + release("var.v"),
};
const FROM_YAML = release('yamldecode(file("${path.module}/../versions.yaml")).app');

test.each<[string, string, Record<string, string>]>([
  ["the argument", "main.tf", { "main.tf": release('"1.0.0"') }],
  ["a local", "locals.tf", { "main.tf": release("local.v"), "locals.tf": LOCAL }],
  ["a default", "main.tf", { "main.tf": DEFAULT + release("var.v") }],
  [
    "a tfvars file",
    "terraform.tfvars",
    { "main.tf": DEFAULT + release("var.v"), "terraform.tfvars": 'v = "1.0.0"\n' },
  ],
  [
    "a JSON tfvars file",
    "terraform.tfvars.json",
    { "main.tf": VARIABLE + release("var.v"), "terraform.tfvars.json": '{"v": "1.0.0"}' },
  ],
  [
    "a caller",
    "main.tf",
    { "main.tf": call("./m", '  v      = "1.0.0"\n'), "m/main.tf": DEFAULT + release("var.v") },
  ],
  [
    "an installed module's caller",
    "main.tf",
    { "main.tf": call("a/helm/b", '  v      = "1.0.0"\n'), ...INSTALLED },
  ],
  [
    "a YAML file",
    "versions.yaml",
    { "a/main.tf": FROM_YAML, "versions.yaml": "\uFEFFapp: '1.0.0' # kept\r\ndb: 1.0.0\r\n" },
  ],
  [
    "a JSON file",
    "v.json",
    { "main.tf": release('jsondecode(file("v.json")).app'), "v.json": '{"app": "1.0.0"}' },
  ],
  ["a text file", "VERSION", { "main.tf": release('trimspace(file("VERSION"))'), VERSION: "1.0.0\n" }],
  [
    "one literal for two releases",
    "main.tf",
    { "main.tf": LOCAL + release("local.v") + release("local.v", "", "app", "b") },
  ],
])("writes to %s", (_, changed, files) => {
  const { upgrade, read } = tree(files);
  expect(upgrade(...TO)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Wrote 2.0.0 to ${changed}:`) as unknown,
  });
  for (const [name, text] of Object.entries(files))
    expect(read(name)).toBe(name === changed ? text.replace("1.0.0", "2.0.0") : text);
  expect(upgrade(...TO)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Up to date/) as unknown,
  });
});

test.each<[string, string, Record<string, string>, string[]?]>([
  [
    "another chart's version",
    'helm_release.db, which installs "db"',
    { "main.tf": LOCAL + release("local.v") + release("local.v", "", "db") },
  ],
  [
    "another chart's values",
    'which installs "db"',
    {
      "main.tf":
        LOCAL + release("local.v") + release('"1.0.0"', '  values = ["port: ${md5(local.v)}"]\n', "db"),
    },
  ],
  [
    "a module outside the paths",
    "of the module b, which is not part of this upgrade",
    { "a/main.tf": FROM_YAML, "b/main.tf": FROM_YAML, "versions.yaml": "app: 1.0.0\n" },
    ["a"],
  ],
  [
    "another environment",
    "in prod, which is not part of this upgrade",
    { "main.tf": DEFAULT + release("var.v"), "env/dev.tfvars": "", "env/prod.tfvars": "" },
    ["--env", "dev"],
  ],
  [
    "two literals",
    "is computed",
    { "main.tf": 'locals {\n  major = "1"\n}\n' + release('"${local.major}.0.0"') },
  ],
  ["a function's result", "is computed", { "main.tf": release('base64decode("MS4wLjA=")') }],
  ["a variable without a value", "is not in the code", { "main.tf": VARIABLE + release("var.v") }],
  ["no version", "sets no version", { "main.tf": release("null") }],
  ["an installed module's default", "in an installed module", { "main.tf": call("a/helm/b"), ...INSTALLED }],
  [
    "an OCI tag",
    "pins a tag",
    {
      "main.tf":
        'resource "helm_release" "app" {\n  name  = "app"\n  chart = "oci://registry.example.com/charts/app:1.0.0"\n}\n',
    },
  ],
  [
    "a file that does not parse",
    "main.tf is left alone",
    { "main.tf": `${release('"1.0.0"')}\nlocals {\n  a = = 1\n}\n` },
  ],
])("declines %s", (_, reason, files, args = []) => {
  const { upgrade, read } = tree(files);
  expect(upgrade(...TO, ...args)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(reason) as unknown,
  });
  for (const [name, text] of Object.entries(files)) expect(read(name)).toBe(text);
});

test("--env writes only that environment's file", () => {
  const tfvars = 'v = "1.0.0"\n';
  const { upgrade, read } = tree({
    "main.tf": VARIABLE + release("var.v"),
    "env/dev.tfvars": tfvars,
    "env/prod.tfvars": tfvars,
  });
  expect(upgrade(...TO, "--env", "dev").status).toBe(0);
  expect([read("env/dev.tfvars"), read("env/prod.tfvars")]).toEqual(['v = "2.0.0"\n', tfvars]);
});

test("writes what it can when another release is declined", () => {
  const shared = LOCAL + release("local.v") + release("local.v", "", "db");
  const { upgrade, read } = tree({ "a/main.tf": shared, "b/main.tf": release('"~1.0"') });
  expect(upgrade(...TO).status).toBe(1);
  expect([read("a/main.tf"), read("b/main.tf")]).toEqual([shared, release('"2.0.0"')]);
});

test("keeps a v that is written apart, and comments aligned", () => {
  const locals = (v: string) =>
    `locals {\n  v = "${v}" # chart\n  w = ${'"a"'.padEnd(v.length + 2)} # other\n}\n`;
  const main = release('"v${local.v}"', "", "web");
  const { upgrade, read } = tree({ "main.tf": locals("1.0.0") + main, ...chart("web", "v1.10.0", "", "") });
  expect(upgrade("--chart", "web", "--to", "1.10.0").status).toBe(0);
  expect(read("main.tf")).toBe(locals("1.10.0") + main);
});

test("--diff prints only the patch, and writes nothing", () => {
  const { upgrade, read } = tree({ "main.tf": release('"1.0.0"') });
  const { stdout, stderr } = upgrade(...TO, "--diff");
  expect(stdout).toMatch(/^--- a\/main\.tf\n[^]*\n\+ {2}version {4}= "2\.0\.0"\n }\n$/);
  expect(stderr).toContain("Would write 2.0.0 to main.tf:5");
  expect(JSON.parse(upgrade(...TO, "--diff", "--format", "json").stdout)).toMatchObject({
    diff: stdout,
    edits: [{ file: "main.tf", text: "2.0.0" }],
  });
  expect(read("main.tf")).toBe(release('"1.0.0"'));
});
