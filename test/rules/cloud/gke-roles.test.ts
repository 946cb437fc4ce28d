import { describe, test } from "vitest";
import { gkeDeployerRole } from "../../../server/src/rules/cloud/gcp/gke-deployer-role.js";
import { gkeRoleInsufficient } from "../../../server/src/rules/cloud/gcp/gke-role-insufficient.js";
import { ruleTester } from "../../support/rule-tester.js";
import { change, mark, release, yamlValues, type Files } from "./fixtures.js";

const CHART = '"ingress-nginx"';
const MEMBER = '"serviceAccount:${google_service_account.ci.email}"';
const grant = (role: string, member = MEMBER, name = "ci") =>
  `resource "google_project_iam_member" "${name}" {\n  project = var.project\n  role    = ${role}\n  member  = ${member}\n}\n`;

const module = (iam: string, body = ""): Files => ({
  "main.tf": release(body, "ingress-nginx"),
  "iam.tf": iam,
  "providers.tf": `variable "project" {}
resource "google_container_cluster" "main" {}
resource "google_service_account" "ci" {
  account_id = "deployer"
}
provider "google" {
  impersonate_service_account = google_service_account.ci.email
}
data "google_client_config" "current" {}
provider "helm" {
  kubernetes = {
    token = data.google_client_config.current.access_token
  }
}
`,
});

const withLocalChart = (template: string, role: string, body = ""): Files => ({
  ...module(grant(role)),
  "main.tf": `resource "helm_release" "app" {\n  chart = "./app"\n${body}\n}\n`,
  "app/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n",
  "app/values.yaml": "rbac:\n  create: true\n",
  "app/templates/object.yaml": template,
});
const ROLE =
  "{{- if .Values.rbac.create }}\nkind: Role\nmetadata:\n  name: {{ .Release.Name }}\n{{- end }}\n";
const WEBHOOK = "kind: MutatingWebhookConfiguration\n";

describe("gke-role-insufficient", () => {
  const check = ruleTester(gkeRoleInsufficient);
  const EDITOR = grant('"roles/editor"');

  test("sees through a binding to a cluster role that cannot write roles", () =>
    check(
      module(
        `${grant('«"roles/editor"»')}resource "kubernetes_cluster_role_binding" "ci" {\n  role_ref {\n    name = "view"\n  }\n  subject {\n    kind = "User"\n    name = google_service_account.ci.email\n  }\n}\n`,
      ),
    ));

  test("names the hook's permission, and adds a grant", () =>
    check(module(grant('«"roles/editor"»'), "wait = true"), {
      severity: "warning",
      message:
        /unless google_service_account\.ci has a role granted elsewhere.*pre-install hook.*container\.clusterRoles\.delete/,
      fixed: {
        "iam.tf": `${EDITOR}\n${grant('"roles/container.admin"', MEMBER, "ci_container_admin")}`,
        "main.tf": release(
          "wait = true\n\ndepends_on = [google_project_iam_member.ci_container_admin]",
          "ingress-nginx",
        ),
      },
    }));

  test("moves on to the next object when the hooks are off", () =>
    check(
      module(
        grant('«"roles/container.developer"»'),
        yamlValues("controller:\n  admissionWebhooks:\n    enabled: false"),
      ),
      {
        message: /container\.clusterRoles\.create/,
      },
    ));

  test.each(["google_service_account.ci.member", '"serviceAccount:deployer@shop.iam.gserviceaccount.com"'])(
    "knows the account as %s",
    (member) => check(module(grant('«"roles/editor"»', member))),
  );

  test("reads a custom role", () =>
    check(
      module(
        `${grant("«google_project_iam_custom_role.ci.id»")}resource "google_project_iam_custom_role" "ci" {\n  permissions = ["container.clusterRoles.delete"]\n}\n`,
      ),
      { message: /container\.clusterRoles\.create/ },
    ));

  test.each(["", grant('"roles/storage.admin"'), grant('"roles/owner"', '"user:ann@example.com"')])(
    "is a hint without a role for clusters: %s",
    (iam) => check(mark(module(iam), CHART), { severity: "hint", titles: ["Grant roles/container.admin"] }),
  );

  test("reads the chart's templates", () =>
    check(withLocalChart(ROLE, '«"roles/editor"»'), { message: /container\.roles\.create/ }));

  test("knows that a developer may not write webhooks", () =>
    check(withLocalChart(WEBHOOK, '«"roles/container.developer"»'), {
      message: /container\.mutatingWebhookConfigurations\.create/,
    }));

  test.each<[string, Files]>([
    ["container.admin beside editor", module(EDITOR + grant('"roles/container.admin"', MEMBER, "more"))],
    ["a role for a group", module(EDITOR + grant('"roles/owner"', '"group:ci@example.com"', "more"))],
    ["a service agent's role", module(grant('"roles/container.serviceAgent"'))],
    ["an unknown role", module(EDITOR + grant("var.role", MEMBER, "more"))],
    [
      "roles in a loop",
      module(
        grant("each.key").replace(
          "{\n",
          '{\n  for_each = toset(["roles/editor", "roles/container.admin"])\n',
        ),
      ),
    ],
    [
      "a cluster role binding",
      module(
        `${EDITOR}resource "kubernetes_cluster_role_binding" "ci" {\n  subject {\n    kind = "User"\n    name = google_service_account.ci.email\n  }\n}\n`,
      ),
    ],
    [
      "a remote module that grants the role",
      module(
        `${EDITOR}module "iam" {\n  source = "a/b/google"\n  roles = ["\${var.project}=>roles/container.admin"]\n}\n`,
      ),
    ],
    ["values that cannot be read", module(EDITOR, "values = [var.values]")],
    ["a chart that is not known", change(module(EDITOR), CHART, '"app"')],
    ["an editor's webhook", withLocalChart(WEBHOOK, '"roles/editor"')],
    [
      "a role that is switched off",
      withLocalChart(ROLE, '"roles/editor"', 'set = [{ name = "rbac.create", value = "false" }]'),
    ],
    [
      "a role behind a helper",
      withLocalChart(ROLE.replace(".Values.rbac.create", 'include "on" .'), '"roles/editor"'),
    ],
  ])("accepts %s", (_, files) => check(files));
});

describe("gke-deployer-role", () => {
  const check = ruleTester(gkeDeployerRole);
  const asRunner = (iam = "") =>
    change(module(iam), "impersonate_service_account = google_service_account.ci.email", "");

  test("gives one hint for a module", () =>
    check(
      { ...mark(asRunner(), CHART), "more.tf": release("", "cert-manager").replace('"app"', '"more"') },
      {
        severity: "hint",
        message: /whoever runs Terraform has container\.clusterRoles\.delete.*roles\/container\.admin/,
      },
    ));

  test.each<[string, Files]>([
    ["a known account", module("")],
    ["a sufficient role for anyone", asRunner(grant('"roles/container.admin"', '"user:ann@example.com"'))],
    [
      "a token that is not Google's",
      change(asRunner(), "data.google_client_config.current.access_token", "var.token"),
    ],
  ])("is silent on %s", (_, files) => check(files));
});
