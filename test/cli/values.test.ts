import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { folderWith } from "../support/folder.js";
import { tfhelm } from "./run.js";

const release = (name: string, body: string) => `resource "helm_release" "${name}" {\n${body}\n}\n`;
const setting = (name: string, value: string) => `set = [{ name = "${name}", value = ${value} }]`;

function releasesIn(root: string, args: readonly string[] = []) {
  const { stdout } = tfhelm(root, ["values", ...args, "--format", "json"]);
  return (JSON.parse(stdout) as { releases: { address: string; values: unknown }[] }).releases;
}

const NESTED = {
  "main.tf": `${release("app", "count = 0")}module "web" {\n source = "./web"\n for_each = { a = 1, b = 2 }\n n = each.value\n}\n`,
  "web/main.tf": `variable "n" { default = 0 }\n${release("app", setting("n", "var.n"))}`,
};

test("an address needs no folder before it", () => {
  expect(releasesIn(folderWith(NESTED), ['module.web["b"]'])).toMatchObject([{ values: { n: 2 } }]);
});

test("JSON has the values, with null for what is unknown", () => {
  const main = `variable "x" {}\n${release("app", 'values = [yamlencode({ n = 2, "a.b" = [var.x] })]')}`;
  expect(releasesIn(folderWith({ "main.tf": main }))).toEqual([
    {
      address: "helm_release.app",
      values: { n: 2, "a.b": [null] },
      unknown: ['"a.b"[0]'],
      error: null,
      open: [],
      presence: "on",
      provider: 3,
    },
  ]);
});

test("JSON keeps every digit of an integer, and any key", () => {
  const root = folderWith({ "main.tf": release("app", setting("__proto__.id", '"9223372036854775807"')) });
  const { stdout } = tfhelm(root, ["values", "--format", "json"]);
  expect(stdout.replace(/\s/g, "")).toContain('"values":{"__proto__":{"id":9223372036854775807}}');
});

test("JSON masks a secret unless asked", () => {
  const root = folderWith({
    "main.tf": release("app", 'set_sensitive = [{ name = "a", value = "hunter2" }]'),
  });
  expect(releasesIn(root)[0]?.values).toEqual({ a: "(sensitive value)" });
  expect(releasesIn(root, ["--show-sensitive"])[0]?.values).toEqual({ a: "hunter2" });
});

test("lists the releases of local modules, and those that are switched off", () => {
  const root = folderWith({ ...NESTED, "other.tfvars": "n = 7" });
  expect(releasesIn(root)).toMatchObject([
    { address: "helm_release.app[0]", presence: "off" },
    { address: 'module.web["a"].helm_release.app', values: { n: 1 } },
    { address: 'module.web["b"].helm_release.app', values: { n: 2 } },
  ]);
  expect(releasesIn(root, ["web", "--var-file", "other.tfvars"])).toMatchObject([
    { address: "helm_release.app", values: { n: 7 } },
  ]);
  const documents = parseAllDocuments(tfhelm(root, ["values"]).stdout);
  expect(documents.map((document): unknown => document.toJS())).toEqual([{}, { n: 1 }, { n: 2 }]);
});

test.each([
  ["helm_release.app", 1],
  ["module.web", 2],
  ['module.web["b"].helm_release.app', 1],
])("the address %s selects %i", (address, count) => {
  expect(releasesIn(folderWith(NESTED), [".", address])).toHaveLength(count);
});

test.each([
  [[".", "helm_release.ap"], "There is no release helm_release.ap. The nearest is helm_release.app[0]."],
  [["missing"], "There is no folder"],
  [["main.tf"], "is a file"],
])("%j cannot run", (args, message) => {
  const result = tfhelm(folderWith(NESTED), ["values", ...args]);
  expect(result).toMatchObject({ status: 2, stdout: "" });
  expect(result.stderr).toContain(message);
});

test("exits with 1 when the provider rejects a selected release", () => {
  const root = folderWith({ "main.tf": release("bad", setting("a", '"x,y"')) + release("good", "") });
  const { status, stdout } = tfhelm(root, ["values", "--format", "json"]);
  expect(status).toBe(1);
  expect(stdout).toContain("has no value");
  expect(tfhelm(root, ["values", ".", "helm_release.good"]).status).toBe(0);
});

test("names a file that does not parse", () => {
  const root = folderWith({ "main.tf": release("app", ""), "locals.tf": "locals {\n  a = \n}\n" });
  const { status, stderr } = tfhelm(root, ["values"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^tfhelm: The values may be incomplete\. locals\.tf:2: .*\n$/);
});
