import { describe, test } from "vitest";
import { aksInternalPublicIp } from "../../../server/src/rules/cloud/azure/aks-internal-public-ip.js";
import { aksIpDynamic } from "../../../server/src/rules/cloud/azure/aks-ip-dynamic.js";
import { aksIpRegion } from "../../../server/src/rules/cloud/azure/aks-ip-region.js";
import { aksIpSku } from "../../../server/src/rules/cloud/azure/aks-ip-sku.js";
import { aksResourceGroupMismatch } from "../../../server/src/rules/cloud/azure/aks-resource-group-mismatch.js";
import { aksExample } from "../../../server/src/rules/cloud/azure/example.js";
import { ruleTester } from "../../support/rule-tester.js";
import { AZURE, change, GROUP_KEY, mainOf, mark, release, yamlValues } from "./fixtures.js";

const ADDRESS = "azurerm_public_ip.ingress.ip_address";
const NODE_GROUP = "azurerm_kubernetes_cluster.main.node_resource_group";

describe("aks-resource-group-mismatch", () => {
  const check = ruleTester(aksResourceGroupMismatch);
  const naming = (group: string, ip = {}) => aksExample({ ip, annotations: { [GROUP_KEY]: group } });

  test("names the group of the IP", () =>
    check(naming('«"other"»'), {
      message: /in "other", but it is in "network"/,
      fixed: mainOf(aksExample()),
    }));

  test("removes the annotation for an IP in the node resource group", () =>
    check(naming("«azurerm_resource_group.cluster.name»", { resource_group_name: NODE_GROUP }), {
      message: /but it is in the node resource group/,
      titles: ["Remove the annotation"],
    }));

  test("reads quoted YAML", () => {
    const yaml = `service:\n  loadBalancerIP: \${${ADDRESS}}\n  annotations:\n    ${GROUP_KEY}: «"\${${NODE_GROUP}}"»`;
    const files = aksExample();
    const main = files["main.tf"].replace(/resource "helm_release".*/s, () => release(yamlValues(yaml)));
    return check(
      { ...files, "main.tf": main },
      { message: /in the node resource group, but it is in "network"/ },
    );
  });

  test.each(['"NETWORK"', "azurerm_resource_group.network.name", "var.group", '""'])("accepts %s", (group) =>
    check(naming(group)),
  );

  test("accepts a redundant annotation", () =>
    check(naming(NODE_GROUP, { resource_group_name: NODE_GROUP })));
});

describe("aks-ip-sku", () => {
  const check = ruleTester(aksIpSku);
  const azurerm = (version: string) => ({
    "versions.tf": `terraform {\n  required_providers {\n    azurerm = { version = "${version}" }\n  }\n}\n`,
  });
  const STANDARD = mainOf(aksExample({ ip: { sku: '"Standard"' } }));

  test("replaces Basic", () =>
    check(aksExample({ ip: { sku: '«"Basic"»' } }), { severity: "warning", fixed: STANDARD }));

  test("knows the default of azurerm 3", () =>
    check(
      { ...mark(aksExample(), ADDRESS), ...azurerm("~> 3.0") },
      { message: /version's default/, fixed: STANDARD },
    ));

  test.each(["~> 4.0", ">= 3.0"])("accepts the default under %s", (version) =>
    check({ ...aksExample(), ...azurerm(version) }),
  );

  test("is a hint without the cluster", () =>
    check(mainOf(aksExample({ ip: { sku: '«"Basic"»' } })), { severity: "hint", fixed: {} }));

  test("accepts Basic on both sides", () =>
    check(
      change(
        aksExample({ ip: { sku: '"Basic"' } }),
        "identity {",
        'network_profile {\n    load_balancer_sku = "basic"\n  }\n  identity {',
      ),
    ));

  test.each(['"StandardV2"', "var.sku"])("is silent on %s", (sku) => check(aksExample({ ip: { sku } })));
});

describe("aks-ip-region", () => {
  const check = ruleTester(aksIpRegion);

  test("refers to the cluster's location", () =>
    check(aksExample({ ip: { location: '«"eastus"»' } }), {
      severity: "warning",
      fixed: mainOf(aksExample({ ip: { location: "azurerm_kubernetes_cluster.main.location" } })),
    }));

  test.each(['"West Europe"', "var.location"])("accepts %s", (location) =>
    check(aksExample({ ip: { location } })),
  );
});

test("aks-ip-dynamic makes the IP static", () =>
  ruleTester(aksIpDynamic)(aksExample({ ip: { allocation_method: '«"Dynamic"»' } }), {
    fixed: mainOf(aksExample()),
  }));

describe("aks-internal-public-ip", () => {
  const check = ruleTester(aksInternalPublicIp);
  const internal = (value: string) =>
    aksExample({ annotations: { [`"${AZURE}load-balancer-internal"`]: value } });

  test("never makes a Service public unasked", () =>
    check(mark(internal('"true"'), ADDRESS), { titles: ["Make the load balancer public"], fixed: {} }));

  test.each(['"false"', '"True"', "var.internal"])("is silent on %s", (value) => check(internal(value)));

  test.each(['"10.0.0.4"', `var.internal ? "10.0.0.4" : ${ADDRESS}`])("accepts the address %s", (address) =>
    check(change(internal('"true"'), ADDRESS, address)),
  );
});
