import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type { Log } from "sarif";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { ESCAPED, release, tfhelm, UNESCAPED } from "./run.js";

// The schema is of draft 4, which the Ajv that comes with it reads.
const fromSchemaPackage = createRequire(createRequire(import.meta.url).resolve("@microsoft/jest-sarif"));
const OlderAjv = fromSchemaPackage("ajv") as new (options: object) => {
  addMetaSchema(schema: unknown): void;
  validate(schema: unknown, data: unknown): boolean;
  errors: unknown[] | null;
};

function schemaErrors(log: unknown): unknown[] {
  const ajv = new OlderAjv({ schemaId: "id", format: "full", allErrors: true, logger: false });
  ajv.addMetaSchema(fromSchemaPackage("ajv/lib/refs/json-schema-draft-04.json"));
  ajv.validate(fromSchemaPackage("./schemas/sarif-2.1.0-rtm.5.json"), log);
  return ajv.errors ?? [];
}

const sarifOf = (root: string) => JSON.parse(tfhelm(root, ["check", "--format", "sarif"]).stdout) as Log;

const SECRET = release("auth.password").replace("/metrics", "hunter2hunter2");

test("SARIF is valid, with and without findings, and describes each result's rule", () => {
  expect(schemaErrors(sarifOf(folderWith({ "main.tf": ESCAPED })))).toEqual([]);
  const log = sarifOf(
    folderWith({
      "a b#1/main.tf": UNESCAPED,
      "b/main.tf": release("${local.name}"),
      "b/locals.tf": 'locals {\n  name = "podAnnotations.example.com/a"\n}\n',
      "c/main.tf": SECRET,
      "d/main.tf": "\0\0",
    }),
  );
  expect(schemaErrors(log)).toEqual([]);
  expect(schemaErrors({ ...log, version: "2" })).not.toEqual([]);

  const { results = [], tool } = log.runs[0] ?? {};
  expect(results[0]).toMatchObject({ ruleId: "set-name-escaping", level: "warning" });
  expect(results[0]?.locations?.[0]?.physicalLocation).toEqual({
    artifactLocation: { uri: "a%20b%231/main.tf" },
    region: { startLine: 8, startColumn: 29, endLine: 8, endColumn: 47 },
  });
  expect(results.map(({ ruleIndex = -1 }) => tool?.driver.rules?.[ruleIndex]?.id)).toEqual(
    results.map(({ ruleId }) => ruleId),
  );
  expect(tool?.driver.rules?.[results[0]?.ruleIndex ?? -1]?.help?.markdown).toMatch(/^# set-name-escaping/);
});

test("users' text makes no placeholder or link in SARIF", () => {
  const root = folderWith({ "main.tf": ESCAPED.replace('"app"\n  repo', '"[a](b){0}"\n  repo') });
  expect(sarifOf(root).runs[0]?.results?.[0]?.message.text).toContain(String.raw`"\[a\](b){{0}}"`);
});

test("an annotation has its place, from the top of the checkout", () => {
  const root = folderWith({ "infra/main.tf": UNESCAPED });
  const { status, stdout } = tfhelm(path.join(root, "infra"), ["check", "--format", "github"], {
    GITHUB_WORKSPACE: root,
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^::warning file=infra\/main\.tf,line=8,endLine=8,col=29,endColumn=47,title=tfhelm \(set-name-escaping\)::"prometheus\.io\/path" is never set.*\n$/,
  );
});

test("users' text cannot end an annotation or start a command", () => {
  const root = folderWith();
  fs.mkdirSync(path.join(root, "a,b\n::error::c"));
  fs.writeFileSync(
    path.join(root, "a,b\n::error::c/main.tf"),
    ESCAPED.replace('"app"\n  repo', '"%0A\\r::stop"\n  repo'),
  );
  const [line, ...rest] = tfhelm(root, ["check", "--format", "github"]).stdout.split(/[\r\n]/);
  expect(line).toMatch(/^::error file=a%2Cb%0A%3A%3Aerror%3A%3Ac\/main\.tf,line=2,.*"%250A%0D::stop"/);
  expect(rest).toEqual([""]);
});

test.each(["sarif", "github"])(
  "%s reports a secret without showing it, and has no room for a patch",
  (format) => {
    const root = folderWith({ "main.tf": SECRET });
    const { stdout } = tfhelm(root, ["check", "--format", format]);
    expect(stdout).toContain("auth.password");
    expect(stdout).not.toContain("hunter2hunter2");
    expect(tfhelm(root, ["check", "--format", format, "--diff"]).status).toBe(2);
  },
);
