import { describe, expect, test } from "vitest";
import { fixture, kindsIn, report } from "./support.js";

const pasted = JSON.parse(fixture("pasted/expected.json")) as Record<
  string,
  { address: string | null; must_mention: string[] }
>;

test.each(Object.entries(pasted))("%s gets its release and its remedy", async (name, expected) => {
  const text = await report(fixture(`pasted/${name}`));
  expect(text).toMatch(/^Error: .*Cause: .*Fix: .*Confirm: /s);
  for (const word of [expected.address ?? [], expected.must_mention].flat())
    expect(text.toLowerCase()).toContain(word.toLowerCase());
});

// The fixtures are the output of Terraform 1.15 with providers 2.17.0 and 3.1.2. These are the kinds by release.
const APPLY = {
  timeout: "timeout",
  atomic: "atomic-timeout",
  hook: "hook-failed",
  namespace: "namespace-missing",
  bad_name: "name-invalid",
  comma: "set-comma",
  secret: "set-comma",
  brace: "set-brace",
  index: "set-index",
  bool: "value-not-a-string",
  object: "key-split-at-dots",
  number: "value-not-a-string",
  quotes: "key-invalid",
  text_for_list: "value-wrong-type",
  map_for_list: "map-for-list",
  gap: "field-required",
  path: "values-not-a-map",
  yaml: "values-invalid-yaml",
  tab: "values-invalid-yaml",
  range: "range-over-text",
  required: "cluster-name-missing",
  nil: "template-nil",
  rendered: "rendered-invalid-yaml",
  schema: "schema-violation",
  crd: "crd-missing",
  old_api: "api-removed",
  owned: "object-not-owned",
  kube: "kubernetes-version",
  twin_b: "name-in-use",
};
const CHARTS = {
  gone: "chart-path-missing",
  alias: "repository-alias-missing",
  bare: "repository-unset",
  shadow: "chart-shadowed",
  no_version: "chart-version-missing",
  no_chart: "chart-missing",
  prefix: "chart-name-prefixed",
  no_index: "repository-invalid",
  page: "repository-invalid",
  private: "repository-refused",
  no_archive: "chart-unavailable",
  refused: "repository-unreachable",
  handler: "repository-scheme",
};
const CONNECTION = {
  token: "credentials-refused",
  pem: "certificate-not-decoded",
  unknown_ca: "certificate-untrusted",
  closed: "cluster-unreachable",
  alpha: "exec-api-version",
  no_program: "exec-missing",
  failing: "exec-failed",
  no_file: "kubeconfig-missing",
};
const VALIDATE = {
  duration: "timeout-not-a-number",
  long: "name-invalid",
  string: "values-wrong-type",
  map: "values-wrong-type",
  list: "set-value-wrong-type",
  file: "file-missing",
  template: "template-variable-missing",
  set_string: "set-string-removed",
};
const NO_REPOSITORY = "repository-data-source-removed data.helm_repository.stable";

const kinds = (byRelease: Record<string, string>) =>
  Object.entries(byRelease).map(([label, kind]) => `${kind} helm_release.${label}`);

const LOGS: [string, string[]][] = [
  ...[2, 3].flatMap((major): [string, string[]][] => [
    [`apply-v${major}`, kinds(APPLY)],
    [`connection-v${major}`, kinds(CONNECTION)],
    [`forbidden-v${major}`, kinds({ edge: "hook-forbidden" })],
    [`changed-v${major}`, kinds({ edge: "plan-other-version" })],
    [`conflict-v${major}`, kinds({ conflict: "set-conflict" })],
    [`dependencies-v${major}`, kinds({ deps: "chart-dependencies-missing" })],
  ]),
  ["charts-v2", kinds(CHARTS)],
  ["charts-v3", kinds({ ...CHARTS, range_version: "version-not-exact" })],
  ["lost-v2", kinds({ edge: "plan-lost-chart" })],
  ["lost-v3", kinds({ edge: "chart-path-missing" })],
  ["escape-v2", kinds({ escape: "single-backslash" })],
  ["placeholder-v2", kinds({ placeholder: "placeholder-read-as-reference" })],
  [
    "validate-v2",
    [
      ...kinds({ ...VALIDATE, other_syntax: "argument-under-provider-2", null: "set-value-missing" }),
      "metadata-not-indexed",
      NO_REPOSITORY,
    ],
  ],
  [
    "validate-v3",
    [...kinds({ ...VALIDATE, other_syntax: "block-under-provider-3" }), "metadata-indexed", NO_REPOSITORY],
  ],
];

const uncoloured = (text: string) => text.replaceAll("\u001b", "␛").replace(/␛\[\d+m/g, "");
const prefixed = (prefix: (index: number) => string) => (text: string) =>
  text
    .split("\n")
    .map((line, index) => prefix(index) + line)
    .join("\n");

const FORMS: Record<string, (text: string) => string> = {
  "as printed": (text) => text,
  "with CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "without the escape character": (text) => text.replaceAll("\u001b", ""),
  "with the escape character spelled out": (text) => text.replaceAll("\u001b", "^["),
  "read as Windows-1252": (text) => text.replaceAll("│", "â”‚").replaceAll("╷", "â•·").replaceAll("╵", "â•µ"),
  "with an ASCII box": (text) => text.replace(/[╷╵]/g, "").replaceAll("│", "|"),
  indented: prefixed(() => "    "),
  quoted: prefixed(() => "> "),
  "from GitHub Actions": prefixed(() => "deploy\tTerraform apply\t2025-10-02T14:03:11.2041180Z "),
  "from GitLab": prefixed(() => "2025-10-02T14:03:11.204118Z 01E "),
  "from Jenkins": prefixed(() => "14:03:11  "),
  "from Terragrunt": prefixed(() => "14:03:11.204 STDERR [prod/addons] terraform: "),
  "from an unknown runner": prefixed((index) => `runner-1 (${String(index).padStart(4, "0")}) ~ `),
  "wrapped at words": (text) => uncoloured(text).replace(/(.{70,}?) (?=[a-z])/g, "$1\n"),
  "wrapped in mid-word": (text) => uncoloured(text).replace(/.{61}(?=.)/g, "$&\n"),
};

describe.each(Object.entries(FORMS))("%s", (_, paste) => {
  test.each(LOGS)("%s", (name, expected) => {
    expect(kindsIn(paste(fixture(`lab/${name}.log`))).toSorted()).toEqual(expected.toSorted());
  });

  test.each(Object.keys(pasted))("%s", (name) => {
    const log = fixture(`pasted/${name}`);
    expect(kindsIn(paste(log))).toEqual(kindsIn(log));
  });
});

test.each([2, 3])("the secrets that provider %i prints are not repeated", async (major) => {
  const log = fixture(`lab/apply-v${major}.log`);
  expect(log).toMatch(/s3cr3t,hunter2.*password: hunter2/s);
  expect(await report(log)).not.toMatch(/s3cr3t|hunter2/);
});
