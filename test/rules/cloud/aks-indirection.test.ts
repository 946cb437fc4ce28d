import { describe, test } from "vitest";
import { aksIpDynamic } from "../../../server/src/rules/cloud/azure/aks-ip-dynamic.js";
import { aksIpRegion } from "../../../server/src/rules/cloud/azure/aks-ip-region.js";
import { aksIpSku } from "../../../server/src/rules/cloud/azure/aks-ip-sku.js";
import { aksResourceGroupAnnotation } from "../../../server/src/rules/cloud/azure/aks-resource-group-annotation.js";
import { aksResourceGroupMismatch } from "../../../server/src/rules/cloud/azure/aks-resource-group-mismatch.js";
import { aksRolePrincipal } from "../../../server/src/rules/cloud/azure/aks-role-principal.js";
import { aksExample } from "../../../server/src/rules/cloud/azure/example.js";
import { ruleTester } from "../../support/rule-tester.js";
import { ADDRESS, annotated, cluster, module, NETWORK, publicIp, release, setting } from "./aks-fixtures.js";
import { AZURE, change, IP_GROUP, mainOf, mark } from "./fixtures.js";

const annotation = ruleTester(aksResourceGroupAnnotation);
const takes = (address: string) => setting("service.loadBalancerIP", address);

describe("names with unknown parts", () => {
  const mismatch = ruleTester(aksResourceGroupMismatch);
  const VARIABLES = 'variable "env" {}\nvariable "other" {}\nvariable "empty" {\n  default = ""\n}\n';
  const naming = (named: string, group: string) =>
    module(`${takes(ADDRESS)}\n${annotated("service", named)}`, VARIABLES + publicIp(group));

  test.each([
    ['"${var.env}-cluster"', '"${var.env}-network"'],
    ['"shop-${var.env}"', '"network-${var.other}"'],
    ['"${var.other}-aks"', '"${var.env}-network"'],
    ["var.env", '"${var.env}-network"'],
    ['"cluster"', '"network-${var.env}"'],
  ])("%s is not %s", (named, group) => mismatch(naming(`«${named}»`, group)));

  test.each([
    ['"prod-network"', '"${var.env}-network"'],
    ['"${var.other}-network"', '"${var.env}-network"'],
    ['"network-${var.other}"', '"${var.env}-aks"'],
    ["var.env", '"${var.env}${var.other}"'],
    ['"${var.env}-NETWORK"', '"${var.env}-network"'],
    ['"prod-network"', '"${var.empty}-network"'],
  ])("%s may be %s", (named, group) => mismatch(naming(named, group)));

  test("a group is not the node resource group whose name ends otherwise", () =>
    annotation(
      module(
        takes(`«${ADDRESS}»`),
        VARIABLES + publicIp('"network"') + cluster('node_resource_group = "${var.env}-nodes"'),
      ),
      { severity: "error" },
    ));

  test.each(['""', "null"])("the cluster's own group is found behind a default of %s", (empty) => {
    const variable = `variable "group" {\n  default = ${empty}\n}\n`;
    const azure = variable + publicIp("var.group") + cluster("", "var.group");
    return annotation(module(takes(`«${ADDRESS}»`), azure), { severity: "error" });
  });

  test("two empty defaults are not one group", () => {
    const azure = `${VARIABLES}variable "group" {\n  default = ""\n}\n${publicIp("var.group")}${cluster("", "var.empty")}`;
    return annotation(module(takes(`«${ADDRESS}»`), azure), { severity: "hint" });
  });
});

describe("an IP that is read back through a data source", () => {
  const readBack = (ip: Record<string, string>) => ({
    ...change(aksExample({ ip }), ADDRESS, `data.${ADDRESS}`),
    "data.tf": `data "azurerm_public_ip" "ingress" {\n  name = azurerm_public_ip.ingress.name\n  resource_group_name = ${IP_GROUP}\n}\n`,
  });

  test.each([
    [aksIpSku, "sku", '"Basic"', '"Standard"'],
    [aksIpDynamic, "allocation_method", '"Dynamic"', '"Static"'],
    [aksIpRegion, "location", '"eastus"', "azurerm_kubernetes_cluster.main.location"],
  ])("$0.id checks the resource", (rule, name, wrong, right) =>
    ruleTester(rule)(mark(readBack({ [name]: wrong }), wrong), {
      fixed: mainOf(readBack({ [name]: right })),
    }),
  );
});

test("an IP that the cluster waits for gets a copy of the cluster's location", () => {
  const files = (location: string) =>
    change(
      aksExample({ ip: { location } }),
      "  identity {",
      "  depends_on = [azurerm_public_ip.ingress]\n\n  identity {",
    );
  return ruleTester(aksIpRegion)(mark(files('"eastus"'), '"eastus"'), {
    fixed: mainOf(files('"westeurope"')),
  });
});

test.each([`try(${ADDRESS}, null)`, `var.static ? ${ADDRESS} : ""`])("the IP in %s is checked", (address) =>
  ruleTester(aksIpSku)(mark(change(aksExample({ ip: { sku: '"Basic"' } }), ADDRESS, address), '"Basic"')),
);

describe("a module that makes the cluster", () => {
  const inModule = (principal: string) => {
    const { "main.tf": main, "cluster.tf": resources } = aksExample({
      assignment: { principal_id: principal },
    });
    const [group, ...rest] = resources.split(/(?=^resource)/m);
    return {
      "main.tf": main,
      "cluster.tf": `${group}module "aks" {\n  source = "./aks"\n}\n`,
      "aks/main.tf": `${rest.join("")}
variable "scopes" {
  default = {}
}
resource "azurerm_role_assignment" "more" {
  for_each             = var.scopes
  scope                = each.value
  role_definition_name = "Network Contributor"
  principal_id         = azurerm_kubernetes_cluster.main.identity[0].principal_id
}
output "identity" {
  value = try(azurerm_kubernetes_cluster.main.identity[0], null)
}
output "kubelet" {
  value = azurerm_kubernetes_cluster.main.kubelet_identity
}
`,
    };
  };
  const KUBELET = "module.aks.kubelet[0].object_id";

  test("grants nothing that its call does not ask for", () =>
    ruleTester(aksRolePrincipal)(mark(inModule(KUBELET), KUBELET), {
      fixed: mainOf(inModule("module.aks.identity.principal_id")),
    }));

  test("may grant what its call asks for", () =>
    ruleTester(aksRolePrincipal)(change(inModule(KUBELET), '"./aks"', '"./aks"\n  scopes = var.scopes')));
});

test("a load balancer is public where a default says so", async () => {
  const files = (variable: string) => ({
    ...aksExample({
      ip: { sku: '"Basic"' },
      annotations: { [`"${AZURE}load-balancer-internal"`]: "var.internal" },
    }),
    "variables.tf": `variable "internal" {\n  ${variable}\n}\n`,
  });
  await ruleTester(aksIpSku)(mark(files('default = "false"'), '"Basic"'));
  await ruleTester(aksIpSku)(files("type = string"));
});

describe("a release in a module below the IP", () => {
  const VARIABLE = `
variable "public_ip_resource_group" {
  description = "The resource group that holds the load balancer's public IP."
  type        = string
  default     = ""
}
`;
  const call = (source: string, ...inputs: [string, string][]) => {
    const all = [["source", `"./${source}"`], ...inputs];
    const width = Math.max(...all.map(([name = ""]) => name.length));
    return `module "${source}" {\n${all.map(([name = "", value]) => `  ${name.padEnd(width)} = ${value}\n`).join("")}}\n`;
  };
  const INPUT = 'variable "ip" {}\n';
  const child = { "app/main.tf": release(takes("«var.ip»")), "app/variables.tf": INPUT };
  const withAnnotation = (address: string, group: string) =>
    release(`${takes(address)}\n\n${annotated("service", group)}`);

  test("is passed the IP's group", () =>
    annotation(
      { "main.tf": call("app", ["ip", ADDRESS]), "azure.tf": NETWORK, ...child },
      {
        fixed: {
          "main.tf": call("app", ["ip", ADDRESS], ["public_ip_resource_group", IP_GROUP]),
          "app/main.tf": withAnnotation("var.ip", "var.public_ip_resource_group"),
          "app/variables.tf": INPUT + VARIABLE,
        },
      },
    ));

  test("is passed it through a module between the two", () =>
    annotation(
      {
        "main.tf": call("layer", ["ip", ADDRESS]),
        "azure.tf": NETWORK,
        "layer/main.tf": call("app", ["ip", "var.ip"]),
        "layer/variables.tf": INPUT,
        "layer/app/main.tf": child["app/main.tf"],
        "layer/app/variables.tf": INPUT,
      },
      {
        fixed: {
          "main.tf": call("layer", ["ip", ADDRESS], ["public_ip_resource_group", IP_GROUP]),
          "layer/main.tf": call(
            "app",
            ["ip", "var.ip"],
            ["public_ip_resource_group", "var.public_ip_resource_group"],
          ),
          "layer/variables.tf": INPUT + VARIABLE,
          "layer/app/main.tf": withAnnotation("var.ip", "var.public_ip_resource_group"),
          "layer/app/variables.tf": INPUT + VARIABLE,
        },
      },
    ));

  test("is not changed unasked where its call is repeated", () =>
    annotation(
      { "main.tf": call("app", ["for_each", "var.apps"], ["ip", ADDRESS]), "azure.tf": NETWORK, ...child },
      { fixed: {} },
    ));

  test("takes the group from an object that it is given", () =>
    annotation(
      {
        "main.tf": call("app", ["ip", `{ address = ${ADDRESS}, group = ${IP_GROUP} }`]),
        "azure.tf": NETWORK,
        ...child,
        "app/main.tf": release(takes("«var.ip.address»")),
      },
      { fixed: { "app/main.tf": withAnnotation("var.ip.address", "var.ip.group") } },
    ));
});

test("values that are not a list may hold the annotation", () =>
  annotation(
    module(
      `values = yamlencode(local.values)\n${takes(ADDRESS)}`,
      `${NETWORK}locals {\n  values = { a = 1 }\n}\n`,
    ),
  ));
