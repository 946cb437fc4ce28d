import path from "node:path";
import { expect, test } from "vitest";
import { checkNow } from "../../server/src/engine/check-paths.js";
import { select } from "../../server/src/engine/selection.js";
import { engineWith } from "../support/engine.js";

const UNPINNED =
  'resource "helm_release" "a" {\n  repository = "https://charts.example.com"\n  chart = "a"\n}\n';

function findingsIn(files: Record<string, string>) {
  const { engine, root } = engineWith(files);
  return checkNow(engine, select(engine, [root])).map(
    ({ severity, at }) => `${path.relative(root, at.file.path)} ${severity}`,
  );
}

test("each module takes the nearest config", () => {
  const files = {
    ".tfhelm.yaml": "rules: { chart-version-unpinned: error }",
    "a/main.tf": UNPINNED,
    "b/.tfhelm.yaml": "rules:\n  chart-version-unpinned: off\n",
    "b/main.tf": UNPINNED,
  };
  expect(findingsIn(files)).toEqual(["a/main.tf error"]);
});

test.each(["legacy/**", "legacy", "./legacy/", "**/old/*.tf"])("excludes %s", (pattern) => {
  const files = {
    ".tfhelm.yaml": `exclude: ["${pattern}"]`,
    "legacy/old/main.tf": UNPINNED,
    "new/main.tf": UNPINNED,
  };
  expect(findingsIn(files)).toEqual(["new/main.tf warning"]);
});

test.each([
  ["exlude: []", /:1: There is no setting "exlude"\. Did you mean "exclude"\?/],
  [
    "rules:\n  set-name-escape: off",
    /:2: There is no rule "set-name-escape"\. Did you mean "set-name-escaping"\?/,
  ],
  ["rules: { syntax-error: loud }", /must be one of off, error, warning, info, hint/],
  ["rules: { syntax-error: Warning }", /Did you mean "warning"\?/],
  ["offline: true\rexlude: []", /There is no setting "exlude"/],
  ["offline: maybe", /offline must be true or false/],
  ["rules: [", /not valid YAML/],
  ["varFiles: [gone.tfvars]", /variables file .*gone\.tfvars: it does not exist/],
])("names the fault in %j", (config, message) => {
  expect(() => findingsIn({ ".tfhelm.yaml": config, "main.tf": UNPINNED })).toThrow(message);
});

test.each([
  ["its size", `exclude: [${"a,".repeat(150_000)}]`, /over 256 KiB/],
  ["a pattern's length", `exclude: ${"a".repeat(70_000)}`, /over 4096 characters/],
  ["the stars of exclude", `exclude: "${"*a".repeat(20)}*b"`, /over 5 stars/],
  ["the stars of environments", `environments: "env/${"*a".repeat(20)}*b"`, /over 5 stars/],
  ["the nesting of its baseline", "baseline: deep.json", /deep\.json:1: This is not a tfhelm baseline/],
])("names the limit on %s", (_, config, message) => {
  const files = { ".tfhelm.yaml": config, "deep.json": "[".repeat(100_000), "main.tf": UNPINNED };
  expect(() => findingsIn(files)).toThrow(message);
});

test("reads a config with a byte order mark and CRLF", () => {
  const config = "\uFEFFrules:\r\n  chart-version-unpinned: hint\r\n";
  expect(findingsIn({ ".tfhelm.yaml": config, "main.tf": UNPINNED })).toEqual(["main.tf hint"]);
});
