import { describe, expect, test } from "vitest";
import { COMMA, project, release, setting } from "./baseline-support.js";

const ENTRY = ". helm_release.app hosts set-value-comma 1";
const yaml = (text: string) => release(`values = [<<-YAML\n${text}\n  YAML\n  ]`);

describe("an entry's key", () => {
  test.each([
    ["an entry", setting(COMMA), ENTRY],
    ["a value in a local", `locals { v = "a,b" }\n${setting('{ name = "hosts", value = local.v }')}`, ENTRY],
    [
      "one item of a loop",
      release('set = [for k, v in { hosts = "a,b", port = "80" } : { name = k, value = v }]'),
      ENTRY,
    ],
    [
      "a release with count",
      release(`count = 2\n  set = [${COMMA}]`).replace('"app"\n  repo', '"a${count.index}"\n  repo'),
      ENTRY,
    ],
    [
      "a list item",
      setting('{ name = "env[0].value", value = "a,b" }'),
      ". helm_release.app env[].value set-value-comma 1",
    ],
    [
      "a key in YAML",
      yaml("    image:\n      tag: a\n      tag: b"),
      ". helm_release.app image.tag values-duplicate-key 1",
    ],
    [
      "an encoded value",
      release('values = [yamlencode({ auth = { password = "hunter2hunter2" } })]'),
      ". helm_release.app auth.password secret-in-code 1",
    ],
    ["an argument", release("timeout = 600000"), ". helm_release.app (timeout) release-timeout-unit 1"],
    [
      "a name that holds its value",
      setting('{ name = "auth.code=hunter2", value = "" }'),
      ". helm_release.app auth.code* set-name-equals 1",
    ],
    [
      "a name with a sensitive part",
      setting('{ name = "users.${sensitive("hunter2")}.hosts", value = "a,b" }'),
      ". helm_release.app users.*.hosts set-value-comma 1",
    ],
    [
      "a module that is not installed",
      `module "addon" {\n  source = "example/addon/aws"\n  set    = [${COMMA}]\n}\n`,
      ". module.addon hosts set-value-comma 1",
    ],
  ])("for %s", async (_, text, entry) => {
    const tree = project({ "main.tf": text });
    expect(await tree.write()).toContain(entry);
    expect(tree.text()).not.toMatch(/hunter2|a,b/);
    expect(await tree.check()).toEqual([]);
  });
});

describe("an old finding stays hidden", () => {
  test.each([
    ["when lines shift", { "main.tf": `# A note.\n\n${setting('{ name = "port", value = "80" }', COMMA)}` }],
    ["in another file", { "main.tf": undefined, "helm.tf": setting(COMMA) }],
    ["in a local", { "main.tf": release("set = local.s"), "locals.tf": `locals {\n  s = [${COMMA}]\n}\n` }],
    ["with another value", { "main.tf": setting('{ name = "hosts", value = "c,d" }') }],
  ])("%s", async (_, changes) => {
    const tree = project({ "main.tf": setting(COMMA) });
    await tree.write();
    tree.change(changes);
    expect(await tree.check()).toEqual([]);
  });

  test("when a heredoc moves to a file", async () => {
    const tree = project({ "main.tf": yaml("    a:\n      b: 1\n      b: 2") });
    await tree.write();
    tree.change({ "main.tf": release('values = [file("v.yaml")]'), "v.yaml": "z: 1\na:\n  b: 1\n  b: 2\n" });
    expect(await tree.check()).toEqual([]);
  });

  test("where the chart that gave a clearer finding is not at hand", async () => {
    const tree = project({
      ".tfhelm.yaml": "mirrors: { 'https://charts.example.com': ./mirror }",
      "mirror/index.yaml": "apiVersion: v1\nentries: {}\n",
      "main.tf": release("").replace(/ +version.*\n/, ""),
    });
    expect(await tree.write()).toEqual([". helm_release.app (chart) chart-not-found 1"]);
    const offline = project({
      "main.tf": release("").replace(/ +version.*\n/, ""),
      "baseline.json": tree.text(),
    });
    expect(await offline.check()).toEqual([]);
  });
});

describe("a new mistake shows", () => {
  test.each([
    ["at another path", setting(COMMA, '{ name = "ips", value = "a,b" }'), ["main.tf:9 set-value-comma"]],
    ["in another release", setting(COMMA) + release(`set = [${COMMA}]`, "b"), ["main.tf:17 set-value-comma"]],
    [
      "in place of the old one",
      setting('{ name = "ips", value = "a,b" }'),
      ["baseline.json:4 stale-baseline-entry", "main.tf:8 set-value-comma"],
    ],
  ])("%s", async (_, text, expected) => {
    const tree = project({ "main.tf": setting(COMMA) });
    await tree.write();
    tree.change({ "main.tf": text });
    expect(await tree.check()).toEqual(expected);
  });

  test("under the same key, with the old ones", async () => {
    const item = (index: number) => `{ name = "env[${index}].value", value = "a,b" }`;
    const tree = project({ "main.tf": setting(item(0)) });
    await tree.write();
    tree.change({ "main.tf": setting(item(0), item(1)) });
    expect(await tree.check()).toEqual(["main.tf:8 set-value-comma", "main.tf:9 set-value-comma"]);
  });

  test("in another module", async () => {
    const tree = project({ "a/main.tf": setting(COMMA), "b/main.tf": release("") });
    await tree.write();
    tree.change({ "b/main.tf": setting(COMMA) });
    expect(await tree.check()).toEqual(["b/main.tf:8 set-value-comma"]);
  });
});
