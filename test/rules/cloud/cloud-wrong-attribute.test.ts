import { test } from "vitest";
import { cloudWrongAttribute } from "../../../server/src/rules/cloud/cloud-wrong-attribute.js";
import { ruleTester } from "../../support/rule-tester.js";
import { AZURE, release, yamlValues } from "./fixtures.js";

const check = ruleTester(cloudWrongAttribute);
const EIPS = "service.beta.kubernetes.io/aws-load-balancer-eip-allocations";

const resource = (type: string, more = "") => `resource "${type}" "a" {\n  name = "a"\n${more}}\n`;
const entry = (key: string, value: string) =>
  release(`set = [{ name = "service.${key.replaceAll(".", String.raw`\\.`)}", value = ${value} }]`);

test.each([
  ["loadBalancerIP", "azurerm_public_ip", "id", "ip_address"],
  ["loadBalancerIP", "azurerm_public_ip", "name", "ip_address"],
  [`${AZURE}pip-name`, "azurerm_public_ip", "ip_address", "name"],
  [`${AZURE}load-balancer-resource-group`, "azurerm_resource_group", "id", "name"],
  ["loadBalancerIP", "google_compute_address", "self_link", "address"],
  ["kubernetes.io/ingress.global-static-ip-name", "google_compute_global_address", "address", "name"],
  [`${AZURE}dns-label-name`, "azurerm_public_ip", "fqdn", "domain_name_label"],
  ["azure.workload.identity/client-id", "azurerm_user_assigned_identity", "principal_id", "client_id"],
  ["iam.gke.io/gcp-service-account", "google_service_account", "name", "email"],
  [EIPS, "aws_eip", "public_ip", "id"],
  ["eks.amazonaws.com/role-arn", "aws_iam_role", "name", "arn"],
])("%s takes no %s.%s", async (key, type, wrong, right) => {
  const inEntry = (value: string) => resource(type) + entry(key, value);
  await check(inEntry(`«${type}.a.${wrong}»`), { fixed: inEntry(`${type}.a.${right}`) });
  const inYaml = (value: string) => resource(type) + release(yamlValues(`service:\n  ${key}: ${value}`));
  await check(inYaml(`«"\${${type}.a.${wrong}}"»`), { fixed: inYaml(`"\${${type}.a.${right}}"`) });
});

test.each(["2", "length(var.subnets)"])("changes a splat over %s instances once", (count) => {
  const module = (value: string) => resource("aws_eip", `  count = ${count}\n`) + entry(EIPS, value);
  return check(module(String.raw`«join("\\,", aws_eip.a[*].public_ip)»`), {
    fixed: module(String.raw`join("\\,", aws_eip.a[*].id)`),
  });
});

test.each([
  ["azurerm_kubernetes_cluster", "kube_config.0.host"],
  ["google_container_cluster", "endpoint"],
])("the API server of a %s is no address for a Service", (type, attribute) =>
  check(resource(type) + entry("loadBalancerIP", `«${type}.a.${attribute}»`), {
    message: /takes a reserved IP address, which this is not/,
    titles: [],
  }),
);

test("leaves a module's output as it is", () =>
  check(
    {
      "main.tf": `module "ip" {\n  source = "./ip"\n}\n${entry("loadBalancerIP", "«module.ip.id»")}`,
      "ip/main.tf": `${resource("azurerm_public_ip")}output "id" {\n  value = azurerm_public_ip.a.id\n}\n`,
    },
    { message: /module\.ip\.azurerm_public_ip\.a/, titles: [] },
  ));

test.each([
  [`${AZURE}pip-name`, "azurerm_public_ip", "basename(azurerm_public_ip.a.id)"],
  ["eks.amazonaws.com/role-arn", "aws_iam_role", '"arn:aws:iam::${var.account}:role/${aws_iam_role.a.name}"'],
  [EIPS, "aws_eip", "aws_eip.a.allocation_id"],
])("%s accepts a value that is made right from a %s", (key, type, value) =>
  check(resource(type) + entry(key, value)),
);
