import { describe, expect, test } from "vitest";
import { findingsOf, releaseWith, severitiesOf, variable } from "./surroundings-support.js";

const reading = (file: string) => releaseWith({ values: `[file("${file}")]` });
const local = (chart: string) => releaseWith({ chart, repository: "", version: "" });
const command = (line: string) =>
  `resource "null_resource" "a" {\n  provisioner "local-exec" {\n    command = "${line}"\n  }\n}\n`;
const PROVIDER = 'provider "helm" {}\n';
const CHART = "apiVersion: v2\nname: app\nversion: 1.2.3\n";

describe("a missing file", () => {
  const main = { "infra/app/main.tf": reading("${path.module}/private/login.yaml") };
  test.each([
    [{}, ["error"]],
    [{ "infra/app/private/login.yaml.example": "" }, []],
    [{ "infra/app/private/login.enc.yaml": "" }, []],
    [{ ".gitmodules": '[submodule "a"]\n\tpath = infra/app/private\n' }, []],
    [{ ".gitmodules": "path = infra/app/private\n", "infra/app/private/notes.txt": "" }, ["error"]],
    [{ Makefile: "login:\n\tvault read a > private/login.yaml\n" }, ["info"]],
    [{ ".github/workflows/deploy.yml": "run: echo $A > login.yaml\n" }, ["info"]],
    [{ Makefile: "apply:\n\tterraform apply\n" }, ["error"]],
    [{ "live/prod/terragrunt.hcl": 'terraform {\n  source = "../../infra//app"\n}\n' }, ["info"]],
    [{ "live/prod/terragrunt.hcl": 'terraform {\n  source = "../../infra//other"\n}\n' }, ["error"]],
    [{ "infra/app/terragrunt.hcl": "", "infra/app/private/login.yml": "" }, ["error"]],
  ])("beside %j is %j", async (files, severities) =>
    expect(await severitiesOf("file-not-found", { ...main, ...files })).toEqual(severities),
  );

  test("outside the repository may be in another checkout", async () => {
    const [finding] = await findingsOf("file-not-found", {
      "main.tf": reading("${path.module}/../no/a.yaml"),
    });
    expect(finding?.severity).toBe("info");
    expect(finding?.message).toMatch(/^Plan will fail unless another checkout brings it/);
  });

  test.each([
    ["modules/app", []],
    ["modules/app/examples/basic", ["error"]],
    ["app", ["error"]],
  ])("of the working directory, in %s with a provider block, is %j", async (folder, severities) => {
    const files = { [`${folder}/main.tf`]: PROVIDER + reading("values.yaml") };
    expect(await severitiesOf("file-not-found", files)).toEqual(severities);
  });

  test("is looked for in the module that names it", async () => {
    const [finding] = await findingsOf("file-not-found", {
      "example/main.tf": `${PROVIDER}module "a" {\n  source = "../"\n}\n`,
      "main.tf": 'module "b" {\n  source = "./b"\n  text = file("./a.yaml")\n}\n',
      "a.yaml": "",
      "b/main.tf": `variable "text" {}\n${releaseWith({ values: "[var.text]" })}`,
    });
    expect(finding?.message).toContain('Did you mean "${path.module}/a.yaml"?');
  });
});

describe("a local chart", () => {
  test("that a script fetches is info", async () => {
    const files = { "main.tf": local('"${path.module}/shop"'), "prepare.sh": "helm pull --untar a/shop\n" };
    expect(await severitiesOf("local-chart-missing", files)).toEqual(["info"]);
  });

  test("that a caller's default names is not taken for the module's own", async () =>
    expect(
      await severitiesOf("local-chart-missing", {
        "main.tf": `${variable("chart", '"./chart"')}module "a" {\n  source = "./a"\n  chart = var.chart\n}\n`,
        "a/main.tf": `variable "chart" {}\n${local("var.chart")}`,
        "a/chart/Chart.yaml": CHART,
      }),
    ).toEqual([]));

  test.each([
    ["git clone https://example.com/a /tmp/app", "info"],
    ["cd /tmp/app && git checkout main", "warning"],
  ])("at an absolute path, after %j, is %s", async (line, severity) => {
    const files = { "main.tf": command(line) + local('"/tmp/app/chart"') };
    expect(await severitiesOf("local-chart-absolute-path", files)).toEqual([severity]);
  });

  test.each([
    ["helm dependency build chart", "info"],
    ["terraform apply", "warning"],
  ])("without its dependencies, beside a script with %j, is %s", async (line, severity) =>
    expect(
      await severitiesOf("local-chart-dependencies", {
        "main.tf": local('"${path.module}/chart"'),
        "chart/Chart.yaml": `${CHART}dependencies:\n  - { name: cache, version: 1.0.0 }\n`,
        "deploy.sh": line,
      }),
    ).toEqual([severity]),
  );

  test.each([
    ['"1.0.0"', true],
    ["var.tag", false],
  ])("with the version %s has a safe fix: %s", async (version, safe) => {
    const release = releaseWith({ chart: '"${path.module}/chart"', repository: "", version });
    const files = { "main.tf": variable("tag", '"1.0.0"') + release, "chart/Chart.yaml": CHART };
    expect(await findingsOf("chart-version-invalid", files)).toMatchObject([{ fixes: [{ safe }] }]);
  });
});

test.each([
  ["helm repo add traefik https://example.com", []],
  ["helm repo add other https://example.com", ["warning"]],
])("after %j, an alias is %j", async (line, severities) => {
  const files = { "main.tf": command(line) + releaseWith({ repository: '"traefik"' }) };
  expect(await severitiesOf("chart-repository-alias", files)).toEqual(severities);
});
