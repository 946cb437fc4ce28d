import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { findings, release, tfhelm, UNESCAPED } from "./run.js";

const OFF = 'rules: { set-name-escaping: "off" }\n';

test("each module takes the nearest config, and --config replaces them all", () => {
  const root = folderWith({
    ".tfhelm.yaml": OFF,
    "empty.yaml": "",
    "a/main.tf": UNESCAPED,
    "b/.tfhelm.yaml": "offline: true\n",
    "b/main.tf": UNESCAPED,
  });
  expect(findings(root)).toEqual(["b/main.tf:8 set-name-escaping"]);
  expect(findings(root, ["--config", "empty.yaml"])).toHaveLength(2);
});

test("a changed severity decides the exit status", () => {
  const root = folderWith({ ".tfhelm.yaml": "rules: { set-name-escaping: hint }\n", "main.tf": UNESCAPED });
  expect(tfhelm(root, ["check"])).toMatchObject({ status: 0, stdout: expect.stringContaining("1 hint") });
  expect(tfhelm(root, ["check", "--fail-on", "hint"]).status).toBe(1);
});

test("exclude is relative to the config file", () => {
  const root = folderWith({
    "infra/.tfhelm.yaml": 'exclude: ["legacy/**"]\n',
    "infra/legacy/old/main.tf": UNESCAPED,
    "legacy/main.tf": UNESCAPED,
  });
  expect(findings(root)).toEqual(["legacy/main.tf:8 set-name-escaping"]);
});

test("a bad config names its line and the nearest setting", () => {
  const root = folderWith({ ".tfhelm.yaml": "offline: true\nexlude: []\n", "main.tf": UNESCAPED });
  expect(tfhelm(root, ["check"])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(
      /\.tfhelm\.yaml:2: There is no setting "exlude"\. Did you mean "exclude"\?\n$/,
    ),
  });
});

test("variables come from --var-file and from varFiles", () => {
  const root = folderWith({
    "main.tf": `${release("${var.key}")}\nvariable "key" {}\n`,
    "prod.tfvars": 'key = "podAnnotations.prometheus.io/path"\n',
    "prod.yaml": "varFiles: [prod.tfvars]\n",
  });
  expect(findings(root)).toEqual([]);
  expect(findings(root, ["--var-file", "prod.tfvars"])).toEqual(["prod.tfvars:1 set-name-escaping"]);
  expect(findings(root, ["--config", "prod.yaml"])).toEqual(["prod.tfvars:1 set-name-escaping"]);
});

test.each<[string, string, string[]]>([
  [
    "at the end of the line, where one of its rules has no finding",
    UNESCAPED.replace('path"', 'path" # tfhelm-ignore: syntax-error, set-name-escaping'),
    ["main.tf:8 unused-ignore"],
  ],
  ["above the attribute", UNESCAPED.replace("  set =", "  # tfhelm-ignore: set-name-escaping\n  set ="), []],
  ["above the block", `# tfhelm-ignore: set-name-escaping\n${UNESCAPED}`, []],
  [
    "for another rule",
    `# tfhelm-ignore: syntax-error\n${UNESCAPED}`,
    ["main.tf:1 unused-ignore", "main.tf:9 set-name-escaping"],
  ],
  [
    "on another line",
    UNESCAPED.replace('3"', '3" # tfhelm-ignore: set-name-escaping'),
    ["main.tf:8 set-name-escaping"],
  ],
])("an ignore comment %s", (_, text, left) => {
  expect(findings(folderWith({ "main.tf": text }))).toEqual(left);
});

test.each(["app", "modules/app"])("outside git, a check inside %s sees the caller above it", (folder) => {
  const files = {
    [`${folder}/main.tf`]: `provider "helm" {}
resource "helm_release" "app" {
  name   = "app"
  chart  = "oci://registry.example.com/app:1.0.0"
  values = [file("${folder}/values.yaml")]
}
`,
    [`${folder}/values.yaml`]: "replicas: 2\n",
    // Among modules, a provider block alone does not make a root.
    [`${folder}/terraform.tfvars`]: "",
  };
  const inside = (more: Record<string, string>) => findings(`${folderWith({ ...files, ...more })}/${folder}`);
  expect(inside({})).toEqual(["main.tf:5 file-not-found"]);
  expect(inside({ "main.tf": `module "app" {\n  source = "./${folder}"\n}\n` })).toEqual([]);
});

test("outside git, the module in the working directory counts as a caller", () => {
  const root = folderWith({
    "main.tf": 'module "app" {\n  source = "./app"\n  key    = "podAnnotations.prometheus.io/path"\n}\n',
    "app/main.tf": `variable "key" {}\n${release("${var.key}")}`,
  });
  expect(findings(root, ["app"])).toEqual(["main.tf:3 set-name-escaping"]);
});
