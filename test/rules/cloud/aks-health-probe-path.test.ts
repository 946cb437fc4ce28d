import { test } from "vitest";
import { aksHealthProbePath } from "../../../server/src/rules/cloud/azure/aks-health-probe-path.js";
import { ruleTester } from "../../support/rule-tester.js";
import { AZURE, change, mark, release, yamlValues } from "./fixtures.js";

const check = ruleTester(aksHealthProbePath);
const PROBE = `${AZURE}load-balancer-health-probe-request-path`;
const CHART = '"ingress-nginx"';

const onAks = (body: string, version?: string) => ({
  "main.tf": release(body, "ingress-nginx", version),
  "cluster.tf": 'variable "extra" {\n  default = []\n}\nresource "azurerm_kubernetes_cluster" "main" {\n}\n',
});
const service = (yaml: string) =>
  onAks(yamlValues(`controller:\n  service:\n${yaml.replace(/^/gm, "    ")}`));

test("sets the path", () =>
  check(mark(onAks(""), CHART), {
    severity: "warning",
    values: { controller: { service: { annotations: { [PROBE]: "/healthz" } } } },
  }));

test("does not take the Service-wide protocol for a fix", () =>
  check(mark(service(`annotations:\n  ${AZURE}load-balancer-health-probe-protocol: tcp`), CHART)));

test("checks the internal Service too", () =>
  check(
    mark(
      service(`annotations:\n  ${PROBE}: /healthz\ninternal:\n  enabled: true\n  annotations:\n    a: b`),
      CHART,
    ),
    {
      message: /the internal Service/,
    },
  ));

test("is a hint where only some Azure resource is in sight", () =>
  check(mark(change(onAks(""), "azurerm_kubernetes_cluster", "azurerm_dns_zone"), CHART), {
    severity: "hint",
  }));

test.each([
  `annotations:\n  ${PROBE}: /healthz`,
  "annotations:\n  service.beta.kubernetes.io/port_80_health-probe_protocol: tcp",
  'annotations:\n  service.beta.kubernetes.io/port_443_no_probe_rule: "true"',
  "externalTrafficPolicy: Local",
  "externalTrafficPolicy: ${var.policy}",
  "appProtocol: false",
  "type: NodePort",
  "enabled: false",
  "external:\n  enabled: false",
])("accepts %s", (yaml) => check(service(yaml)));

test.each([
  ["chart 3", onAks("", "3.41.0")],
  ["Kubernetes 1.23", change(onAks(""), '"main" {', '"main" {\n  kubernetes_version = "1.23.5"')],
  ["another cloud", change(onAks(""), "azurerm_kubernetes_cluster", "aws_eks_cluster")],
  ["values left to the caller", onAks("values = var.extra")],
  [
    "a badly escaped attempt",
    onAks(`set = [{ name = "controller.service.annotations.${PROBE}", value = "/healthz" }]`),
  ],
])("is silent on %s", (_, files) => check(files));

test("sees AKS in the module that the provider connects to", () =>
  check(
    {
      "main.tf": release("", "ingress-nginx").replace('"ingress-nginx"', "«$&»"),
      "provider.tf":
        'module "aks" { source = "./aks" }\nprovider "helm" {\n  kubernetes = { host = module.aks.host }\n}\n',
      "aks/main.tf":
        'resource "azurerm_kubernetes_cluster" "a" {}\noutput "host" { value = azurerm_kubernetes_cluster.a.kube_config[0].host }\n',
    },
    { severity: "warning" },
  ));
