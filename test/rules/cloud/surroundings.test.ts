import { describe, test } from "vitest";
import { eksControllerNotAwaited } from "../../../server/src/rules/cloud/aws/eks-controller-not-awaited.js";
import { eksRoleAnnotationIgnored } from "../../../server/src/rules/cloud/aws/eks-role-annotation-ignored.js";
import { aksSubnetRoleMissing } from "../../../server/src/rules/cloud/azure/aks-subnet-role-missing.js";
import { cloudWrongAttribute } from "../../../server/src/rules/cloud/cloud-wrong-attribute.js";
import { gkeWebhookFirewall } from "../../../server/src/rules/cloud/gcp/gke-webhook-firewall.js";
import { ruleTester } from "../../support/rule-tester.js";
import { AZURE, KUBELET, release, SYSTEM_PRINCIPAL, yamlValues } from "./fixtures.js";

const set = (name: string, value: string) => `set = [{ name = "${name}", value = ${value} }]`;

describe("an IAM role annotation", () => {
  const check = ruleTester(eksRoleAnnotationIgnored);
  const account = (create: string, arn = "var.arn") =>
    release(
      `values = [yamlencode({ rbac = { serviceAccount = { name = "a", create = ${create}, annotations = { "eks.amazonaws.com/role-arn" = ${arn} } } } })]`,
    );
  const declared = (annotations: string) =>
    `resource "kubernetes_service_account_v1" "a" {\n  metadata {\n    name = "a"\n    annotations = ${annotations}\n  }\n}\n`;

  test("goes nowhere without an account", () =>
    check(account("«false»"), { severity: "info", message: /"rbac\.serviceAccount\.create" off/ }));
  test("does not reach one that is declared without it", () =>
    check(declared("{}") + account("«false»"), { severity: "warning" }));
  test.each([
    ["an account that the chart makes", account("true")],
    ["an empty one", account("false", '""')],
    ["a switch that callers set", `variable "on" { default = false }\n${account("var.on")}`],
    ["an account that has it", declared('{ "eks.amazonaws.com/role-arn" = var.arn }') + account("false")],
    ["an account that may have it", declared("var.annotations") + account("false")],
  ])("accepts %s", (_, text) => check(text));

  test("takes no policy", () =>
    ruleTester(cloudWrongAttribute)(
      `resource "aws_iam_policy" "a" {}\n${account("true", "«aws_iam_policy.a.arn»")}`,
      {
        titles: [],
      },
    ));
});

describe("the load balancer controller", () => {
  const check = ruleTester(eksControllerNotAwaited);
  const controller = (more = "") =>
    release(more, "aws-load-balancer-controller").replace('"helm_release" "app"', '"helm_release" "lbc"');
  const marked = (text: string) => `locals {}\n${text.replace(/^resource "helm_release" "app"/, "«$&»")}`;
  const BALANCER = set("service.type", '"LoadBalancer"');

  test("is awaited by a release with a load balancer", () =>
    check(
      { "main.tf": marked(release(BALANCER)), "lbc.tf": controller() },
      { fixed: `locals {}\n${release(`${BALANCER}\n\ndepends_on = [helm_release.lbc]`)}` },
    ));
  test("or with a chart that has one by default, in another module", () =>
    check(
      {
        "main.tf": `${controller()}module "m" { source = "./m" }`,
        "m/main.tf": marked(release("", "traefik")),
      },
      { message: /where the two modules meet/ },
    ));
  test.each([
    ["no load balancer", controller() + release("")],
    ["one that is switched off", controller() + release(set("service.type", '"NodePort"'), "traefik")],
    [
      "an order through a reference",
      controller() + release(`${BALANCER}\nnamespace = helm_release.lbc.namespace`),
    ],
    ["the reverse order", controller("depends_on = [helm_release.app]") + release(BALANCER)],
    [
      "another cluster",
      `provider "helm" { alias = "b" }\n${controller("provider = helm.b")}${release(BALANCER)}`,
    ],
  ])("accepts %s", (_, text) => check(text));
});

describe("a webhook on a private cluster", () => {
  const check = ruleTester(gkeWebhookFirewall);
  const cluster = (isPrivate = true) =>
    `resource "google_container_cluster" "a" {\n  private_cluster_config { enable_private_nodes = ${isPrivate} }\n}\n`;
  const firewall = (ports: string) =>
    `resource "google_compute_firewall" "a" {\n  allow {\n    protocol = "tcp"\n    ports = ${ports}\n  }\n}\n`;
  const published = (more: string) => `module "gke" {
  source = "terraform-google-modules/kubernetes-engine/google//modules/private-cluster"
  enable_private_nodes = true
  ${more}
}
provider "helm" {
  kubernetes = { host = module.gke.endpoint }
}
`;
  const nginx = (body = "") => release(body, "ingress-nginx");
  const MARKED = nginx().replace('"ingress-nginx"', "«$&»");

  test("needs its port opened", () =>
    check(cluster() + firewall('["22"]') + MARKED, { message: /port 8443/ }));
  test("does so in the published module", () =>
    check(published("") + MARKED, { message: /add_master_webhook_firewall_rules/ }));
  test.each([
    ["public nodes", cluster(false) + nginx()],
    ["a range", cluster() + firewall('["8000-9000"]') + nginx()],
    ["unknown ports", cluster() + firewall("var.ports") + nginx()],
    ["an open port", cluster() + nginx(set("controller.admissionWebhooks.port", "10250"))],
    ["no webhook", cluster() + nginx(set("controller.admissionWebhooks.enabled", "false"))],
    ["unknown values", cluster() + nginx("values = var.values")],
    ["the module's own rule", published("add_cluster_firewall_rules = true") + nginx()],
  ])("accepts %s", (_, text) => check(text));
});

describe("the subnet of an internal load balancer", () => {
  const check = ruleTester(aksSubnetRoleMissing);
  const network = (subnet = "azurerm_subnet.nodes.id") => ({
    "network.tf": `resource "azurerm_virtual_network" "main" {}
resource "azurerm_subnet" "nodes" { name = "nodes" }
resource "azurerm_subnet" "edge" { name = "edge" }
resource "azurerm_kubernetes_cluster" "main" {
  default_node_pool { vnet_subnet_id = ${subnet} }
  identity { type = "SystemAssigned" }
}
`,
  });
  const grant = (
    scope: string,
    principal = SYSTEM_PRINCIPAL,
  ) => `resource "azurerm_role_assignment" "nodes_network" {
  scope                = ${scope}.id
  role_definition_name = "Network Contributor"
  principal_id         = ${principal}
}
`;
  const values = (flag: string, more = "") =>
    yamlValues(`service:\n  annotations:\n    ${AZURE}load-balancer-internal: ${flag}${more}`);
  const [PLAIN, MARKED] = [release(values('"true"')), release(values('«"true"»'))];

  test("gets a role", () =>
    check(
      { ...network(), "main.tf": MARKED },
      {
        fixed: `${release(`${values('"true"')}\n\ndepends_on = [azurerm_role_assignment.nodes_network]`)}\n${grant("azurerm_subnet.nodes")}`,
      },
    ));
  test("is not served by a role for the kubelet", () =>
    check({ ...network(), "main.tf": MARKED + grant("azurerm_subnet.nodes", KUBELET) }));
  test("is the one that the annotation names", () =>
    check(
      {
        ...network(),
        "main.tf":
          release(values('«"true"»', `\n    ${AZURE}load-balancer-internal-subnet: edge`)) +
          grant("azurerm_subnet.nodes"),
      },
      { message: /join azurerm_subnet\.edge/ },
    ));
  test.each([
    ["a role on the network", { ...network(), "main.tf": PLAIN + grant("azurerm_virtual_network.main") }],
    ["a network that AKS manages", { ...network("null"), "main.tf": PLAIN }],
    ["a public load balancer", { ...network(), "main.tf": release(values('"false"')) }],
  ])("accepts %s", (_, files) => check(files));
});
