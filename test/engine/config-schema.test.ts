import fs from "node:fs";
import path from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import manifest from "../../package.json" with { type: "json" };
import { configSchema } from "../../server/src/engine/config-schema.js";
import { CONFIG_FILE_NAME, parseConfig } from "../../server/src/engine/config.js";
import { RULES } from "../../server/src/rules/index.js";
import { SourceFile } from "../../server/src/text/source.js";

const validate = new Ajv({ allowUnionTypes: true }).compile(configSchema());

function isParsed(text: string): boolean {
  try {
    parseConfig(new SourceFile("/project/.tfhelm.yaml", text));
    return true;
  } catch {
    return false;
  }
}

test.each([
  ["", true],
  ["rules:\nexclude:\nbaseline:\noffline:\nmirrors:", true],
  [`rules: { ${RULES.map(({ id }) => `${id}: hint`).join(", ")} }`, true],
  ["rules: { set-type: off, set-conflict: false }", true],
  ["exclude: old\nvarFiles: [a.tfvars]\nenvironments: ['env/*.tfvars']", true],
  ["baseline: b.json\noffline: true\nmirrors: { 'https://example.com': ./charts }", true],
  ["rule: {}", false],
  ["rules: { set-typo: off }", false],
  ["rules: { set-type: loud }", false],
  ["exclude: [1]", false],
  ["environments: prod.tfvars", false],
  ["environments: [prod.tfvars]", false],
  ["baseline: true", false],
  ["offline: 'true'", false],
  ["mirrors: { a: [b] }", false],
])("the schema and the parser agree on case %#", (text, isValid) => {
  expect([validate(parse(text)), isParsed(text)]).toEqual([isValid, isValid]);
});

test("the extension registers the schema, and ships it", () => {
  const [registered] = manifest.contributes.yamlValidation;
  expect(registered?.fileMatch).toBe(CONFIG_FILE_NAME);
  const file = path.posix.normalize(registered?.url ?? "");
  expect(manifest.files).toContain(path.posix.dirname(file));
  const shipped: unknown = JSON.parse(
    fs.readFileSync(path.resolve(import.meta.dirname, "../..", file), "utf8"),
  );
  expect(shipped).toHaveProperty("title", "tfhelm configuration");
});
