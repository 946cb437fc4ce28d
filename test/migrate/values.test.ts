import { expect, test } from "vitest";
import { entry, listed, migrate, release } from "./support.js";

const migrated = async (code: string, variables = "") => {
  const { changed, ...rest } = await migrate({ "main.tf": code, "variables.tf": variables });
  return { text: changed["main.tf"], ...rest };
};

test("a duplicate that lost to the checksum is removed, and one that agrees with the order stays", async () => {
  const [one, two] = [entry("twice", '"1"'), entry("twice", '"2"')];
  const { text, summary } = await migrated(release(one, two));
  expect(text).toBe(release(listed(one)));
  expect(summary).toContain("main.tf:1  helm_release.app: An entry for twice is removed");
  expect((await migrated(release(two, one))).text).toBe(release(listed(two, one)));
});

test("a template's duplicates go whatever their order, since they stay unordered", async () => {
  const template = (code: string) => code.replace('resource "helm_release"', 'data "helm_template"');
  const [one, two] = [entry("twice", '"1"'), entry("twice", '"2"')];
  expect((await migrated(template(release(two, one)))).text).toBe(template(release(listed(one))));
});

test("an order that would make provider 3 panic is mended", async () => {
  const [scalar, nested] = [entry("a", "1"), entry("a.b", "1")];
  expect((await migrated(release(scalar, nested))).text).toBe(release(listed(scalar)));
});

test.each([
  ["unknown", 'variable "a" {}'],
  ["a default", 'variable "a" { default = "2" }'],
])("a duplicate whose value is %s is the user's to choose", async (_, variables) => {
  const result = await migrated(release(entry("twice", '"1"'), entry("twice", "var.a")), variables);
  expect(result).toMatchObject({ text: undefined, isComplete: false });
  expect(result.summary).toMatch(
    /main\.tf:\d+ {2}helm_release\.app could get something else for twice: several entries/,
  );
});

test("unknown values under different names are no obstacle", async () => {
  const entries = [entry("l[0].a", "var.a"), entry("l[0].b", "var.a"), entry("l[1]", "1")];
  expect((await migrated(release(...entries), 'variable "a" {}')).text).toBe(release(listed(...entries)));
});

test("an empty value that provider 2 lost stays out", async () => {
  const first = entry("env[0].name", '"a"');
  expect((await migrated(release(first, entry("env[1].name", '""')))).text).toBe(release(listed(first)));
  const { text } = await migrated(
    release(first, entry("env[1].name", "var.a")),
    'variable "a" { default = "" }',
  );
  expect(text).toContain('    var.a == "" ? [] : [\n      {\n        name  = "env[1].name"\n');
});

test("a lost value that a loop makes is reported", async () => {
  const content = entry("env[${set.key}].name", "set.value", "content");
  const { text, summary } = await migrated(release(`dynamic "set" {\nfor_each = ["a", ""]\n${content}\n}`));
  expect(text).toBeUndefined();
  expect(summary).toContain("for env[1]: provider 2 drops an empty value in a new list item");
});

test.each([
  ['["a", "", "b", ""]', '["a", "b"]'],
  ['split(",", "a,,b")', 'compact(split(",", "a,,b"))'],
  ['["a", "b"]', '["a", "b"]'],
])("the set_list value %s becomes %s", async (before, after) => {
  expect((await migrated(release(entry("l", before, "set_list")))).text).toContain(`value = ${after}\n`);
});

test("a null default, which provider 2 refuses, hides no other difference", async () => {
  const code = release(entry("n", "var.a"), entry("twice", '"1"'), entry("twice", '"2"'));
  expect((await migrated(code, 'variable "a" { default = null }')).text).not.toContain('"2"');
});

test("an optional entry that repeats a name is pointed out", async () => {
  const optional = `dynamic "set" {\nfor_each = var.a ? [1] : []\n${entry("a", "2", "content")}\n}`;
  const { summary, isComplete } = await migrated(release(entry("a", "1"), optional), 'variable "a" {}');
  expect(summary).toMatch(/The later one now wins.*\n {2}main\.tf:\d+ {2}helm_release\.app/);
  expect(isComplete).toBe(true);
});

const remote = (version: string) =>
  release(
    'repository = "https://charts.example.com"',
    'chart = "app"',
    `version = ${version}`,
    entry("a", "1"),
  );

test("a version that provider 3 rejects is rewritten, or left to do", async () => {
  expect((await migrated(remote('""'))).text).not.toContain("version");
  expect((await migrated(remote("var.v"), 'variable "v" { default = "" }')).text).toContain(
    '= var.v == "" ? null : var.v\n',
  );
  const range = await migrated(remote('"~1.2"'));
  expect(range.summary).toContain(
    "provider 3 will fail at plan:\n  main.tf:4  helm_release.app: version is not exact",
  );
  expect(range.isComplete).toBe(false);
  expect(await migrated(remote('"1.2.3"'))).toMatchObject({
    isComplete: true,
    summary: expect.not.stringContaining("Unpinned"),
  });
});

test("the values of every environment are kept", async () => {
  const { changed } = await migrate({
    ".tfhelm.yaml": 'environments: ["*.tfvars"]',
    "dev.tfvars": 'hosts = ["a"]',
    "prod.tfvars": 'hosts = ["a", ""]',
    "main.tf": `variable "hosts" {}\n${release(entry("hosts", "var.hosts", "set_list"))}`,
  });
  expect(changed["main.tf"]).toContain("value = compact(var.hosts)");
});
