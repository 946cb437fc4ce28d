import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { checkNow, withChartData } from "../../server/src/engine/check-paths.js";
import { select } from "../../server/src/engine/selection.js";
import { tfhelm } from "../cli/run.js";
import { engineWith } from "../support/engine.js";
import { folderWith } from "../support/folder.js";
import { lines, releaseWith } from "./modules.js";

/** Its file comes last, and its mistake has to be found whatever the others hold. */
const BYSTANDER = releaseWith('set = [{ name = "podAnnotations.example.com/a", value = "a" }]', "bystander");

const READS_FILE = releaseWith('values = [file("${path.module}/values.yaml")]');
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
const call = (name: string, source: string, more = "") =>
  `module "${name}" {\n  source = "${source}"\n  ${more}\n}\n`;

type Scenario = readonly [string, RegExp, () => Record<string, string | Uint8Array>];

const SCENARIOS: Scenario[] = [
  ["file size", /over 16 MB/, () => ({ "main.tf": "# a\n".repeat(4_300_000) })],
  ["HCL tokens", /1000000 tokens/, () => ({ "main.tf": `a = [${"1,".repeat(600_000)}]` })],
  ["JSON tokens", /1000000 tokens/, () => ({ "main.tf.json": `{"//": [${"1,".repeat(600_000)}1]}` })],
  ["HCL nesting", /256 levels/, () => ({ "main.tf": `a = ${nested(20_000)}` })],
  ["JSON nesting", /256 levels/, () => ({ "main.tf.json": `{"locals": {"a": ${nested(20_000)}}}` })],
  ["YAML nesting", /200 levels/, () => ({ "main.tf": READS_FILE, "values.yaml": `a: ${nested(20_000)}` })],
  [
    "template nesting",
    /\(256 levels of nesting or chained operations\)/,
    () => ({
      "main.tf": releaseWith('values = [templatefile("a.tftpl", {})]'),
      "a.tftpl": `\${${nested(999)}}`,
    }),
  ],
  [
    "YAML size",
    /100000 keys and values/,
    () => ({ "main.tf": READS_FILE, "values.yaml": lines(60_000, (n) => `k${n}: v`) }),
  ],
  [
    "YAML in all releases",
    /100000 values in all releases/,
    () => ({
      "main.tf": releaseWith('count = 256\nvalues = [file("${path.module}/values.yaml")]'),
      "values.yaml": lines(45_000, (n) => `k${n}: v`),
    }),
  ],
  [
    "YAML aliases",
    /aliases give it more than 100000 values/,
    () => ({
      "main.tf": READS_FILE,
      "values.yaml": `a0: &a0 x\n${lines(30, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)}`,
    }),
  ],
  [
    "evaluation steps",
    /1000000 evaluation steps/,
    () => ({
      "main.tf": releaseWith(
        "values = [yamlencode([for a in range(999) : [for b in range(999) : range(999)]])]",
      ),
    }),
  ],
  [
    "string growth",
    /8000000 characters/,
    () => ({ "main.tf": releaseWith('values = [indent(9000000, "a\\nb")]') }),
  ],
  ["count", /256 instances of a block/, () => ({ "main.tf": releaseWith("count = 1e9") })],
  [
    "set entries",
    /5000 entries in all instances of a block/,
    () => ({
      "main.tf": releaseWith('count = 26\nset = [for n in range(200) : { name = "a${n}", value = "b" }]'),
    }),
  ],
  [
    "a long line of errors",
    /is not an escape/,
    () => ({ "main.tf": `locals {\n  a = "${String.raw`\d<%`.repeat(50_000)}"\n}\n` }),
  ],
  [
    "calls of one module",
    /100 instances of one module/,
    () => ({ "main.tf": call("a", "./a", "count = 101"), "a/main.tf": releaseWith("") }),
  ],
  [
    "a list index",
    /a list index of 65536/,
    () => ({ "main.tf": releaseWith('set = [{ name = "a[999999999]", value = "b" }]') }),
  ],
  [
    "a deep name",
    /200 levels in a set name/,
    () => ({ "main.tf": releaseWith(`set = [{ name = "${"a.".repeat(999)}a", value = "b" }]`) }),
  ],
  [
    "many long lists",
    /100000 skipped list indexes/,
    () => ({ "main.tf": releaseWith('set = [for n in range(99) : { name = "a${n}[60000]", value = "b" }]') }),
  ],
  [
    "archive size",
    /unpacks to more than 100 MiB/,
    () => ({
      "main.tf": 'resource "helm_release" "app" {\n  name = "app"\n  chart = "${path.module}/app.tgz"\n}\n',
      "app.tgz": Buffer.concat(Array<Buffer>(101).fill(gzipSync(Buffer.alloc(2 ** 20)))),
    }),
  ],
  [
    "a reference cycle",
    /local\.a depends on itself/,
    () => ({ "main.tf": `locals {\n  a = local.a\n}\n${releaseWith("namespace = local.a")}` }),
  ],
  [
    "a module cycle",
    /^Init will fail: module\.[ab] leads back/,
    () => ({ "main.tf": call("a", "./a"), "a/main.tf": call("b", "../") }),
  ],
  ["UTF-16 code", /encoded as UTF-16/, () => ({ "main.tf": utf16("# a\n") })],
  ["UTF-16 values", /encoded as UTF-16/, () => ({ "main.tf": READS_FILE, "values.yaml": utf16("a: 1\n") })],
  ["UTF-16 variables", /encoded as UTF-16/, () => ({ "terraform.tfvars": utf16("a = 1\n") })],
  ["Latin-1 code", /not valid UTF-8 \(line 2\)/, () => ({ "main.tf": Buffer.from("\n# café\n", "latin1") })],
  ["variables that do not parse", /is never closed/, () => ({ "a.auto.tfvars": "a = [1,\n" })],
];

test.each(SCENARIOS)("%s: a finding names it, and the rest is checked", async (_, message, files) => {
  expect(await messagesIn(folderWith(files()))).toContainEqual(expect.stringMatching(message));
});

test.skipIf(process.platform === "win32").each(["main.tf", "values.yaml", "terraform.tfvars"])(
  "a pipe named %s is not opened",
  async (name) => {
    const root = folderWith({ "app.tf": READS_FILE });
    execFileSync("mkfifo", [path.join(root, name)]);
    expect(await messagesIn(root)).toContainEqual(expect.stringContaining("device, pipe or socket"));
  },
);

test.skipIf(process.platform === "win32")("a device is named, unless it is /dev/null", async () => {
  const reading = (file: string) =>
    messagesIn(folderWith({ "main.tf": releaseWith(`values = [file("${file}")]`) }));
  expect(await reading("/dev/zero")).toEqual([expect.stringContaining("device, pipe or socket")]);
  expect(await reading("/dev/null")).toEqual([]);
});

test("links that loop end in a finding", async () => {
  const root = folderWith();
  fs.symlinkSync("main.tf", path.join(root, "main.tf"));
  fs.symlinkSync(".", path.join(root, "again"));
  expect(await messagesIn(root)).toEqual([expect.stringContaining("broken symbolic link")]);
});

test.each(["a", " ", "a.", "a/", "1.", "\\\\", "[0]"])(
  "a long run of %j is read wherever it stands",
  async (unit) => {
    const long = `"${unit.repeat(20_000)}!"`;
    const body = `name = ${long}\nchart = ${long}\nversion = ${long}\nset = [{ name = ${long}, value = ${long} }]`;
    const root = folderWith({ "main.tf": `resource "helm_release" "app" {\n${body}\n}\n` });
    const messages = await messagesIn(root);
    expect(messages).toContainEqual(expect.stringContaining("will fail"));
    expect(messages.filter((message) => message.length > 1000)).toEqual([]);
  },
);

test("values says what it could not read in full", () => {
  const files = {
    "main.tf": READS_FILE,
    "values.yaml": `a: ${nested(999)}`,
    "terraform.tfvars": utf16("a = 1\n"),
  };
  const { status, stderr } = tfhelm(folderWith(files), ["values", "--format", "json"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /incomplete\. terraform\.tfvars:1: .*UTF-16.*\n.*incomplete\. values\.yaml:1: .*200 levels/,
  );
});

/** Those of the other files, once the bystander has proved to have its own finding and no more. */
async function messagesIn(root: string): Promise<string[]> {
  fs.writeFileSync(path.join(root, "z.tf"), BYSTANDER);
  const { engine } = engineWith({}, { roots: [root] });
  const findings = await withChartData(engine, () => checkNow(engine, select(engine, [root])));
  const own = findings.filter(({ at }) => at.file.text === BYSTANDER);
  expect(own.map(({ rule }) => rule)).toEqual(["set-name-escaping"]);
  return findings.filter((finding) => !own.includes(finding)).map(({ message }) => message);
}
