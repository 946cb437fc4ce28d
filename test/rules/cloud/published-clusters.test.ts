import { describe, test } from "vitest";
import { aksHealthProbePath } from "../../../server/src/rules/cloud/azure/aks-health-probe-path.js";
import { aksIpRegion } from "../../../server/src/rules/cloud/azure/aks-ip-region.js";
import { aksIpSku } from "../../../server/src/rules/cloud/azure/aks-ip-sku.js";
import { aksRoleMissing } from "../../../server/src/rules/cloud/azure/aks-role-missing.js";
import { aksRolePrincipal } from "../../../server/src/rules/cloud/azure/aks-role-principal.js";
import { aksRoleScope } from "../../../server/src/rules/cloud/azure/aks-role-scope.js";
import { aksSubnetRoleMissing } from "../../../server/src/rules/cloud/azure/aks-subnet-role-missing.js";
import { aksExample } from "../../../server/src/rules/cloud/azure/example.js";
import { gkeAddressRegion } from "../../../server/src/rules/cloud/gcp/gke-address-region.js";
import { ruleTester } from "../../support/rule-tester.js";
import { AZURE, change, type Files, IP_GROUP, mainOf, mark, release, yamlValues } from "./fixtures.js";

const PRINCIPAL = "module.aks.cluster_identity.principal_id";
const KUBELET = "module.aks.kubelet_identity[0].object_id";

const clusterFile = (
  inputs = "",
  source = "Azure/aks/azurerm",
) => `resource "azurerm_resource_group" "network" {
  name = "network"
}

module "aks" {
  source   = "${source}"
  location = "westeurope"
  ${inputs}
}

provider "helm" {
  kubernetes = { host = module.aks.admin_host }
}
`;

function onModule(changes: Parameters<typeof aksExample>[0] = {}, inputs = "", source?: string): Files {
  const assignment = changes.assignment === null ? null : { principal_id: PRINCIPAL, ...changes.assignment };
  return { ...aksExample({ ...changes, assignment }), "cluster.tf": clusterFile(inputs, source) };
}

describe("Azure's module for AKS", () => {
  const WRONG_PRINCIPAL = { assignment: { principal_id: KUBELET } };
  const [principal, missing] = [ruleTester(aksRolePrincipal), ruleTester(aksRoleMissing)];

  test.each([
    "Azure/aks/azurerm",
    "registry.terraform.io/Azure/aks/azurerm//v4",
    "git::https://github.com/Azure/terraform-azurerm-aks.git?ref=9.1.0",
  ])("a role for the kubelet of %s goes to the cluster's identity", (source) =>
    principal(mark(onModule(WRONG_PRINCIPAL, "", source), KUBELET), { fixed: mainOf(onModule()) }),
  );

  test.each([
    ["another author's module", "", "acme/aks/azurerm"],
    ["a version with other outputs", 'version = "4.16.0"', undefined],
    [
      "a kubelet identity that may be the cluster's",
      "identity_type = var.type\nkubelet_identity = var.k",
      undefined,
    ],
  ])("nothing is said of %s", (_, inputs, source) => principal(onModule(WRONG_PRINCIPAL, inputs, source)));

  test("the right principal is accepted", async () => {
    await principal(onModule());
    await missing(onModule());
  });

  test("a user-assigned identity is followed", () => {
    const inputs = 'identity_type = "UserAssigned"\n  identity_ids = [azurerm_user_assigned_identity.aks.id]';
    const right = { principal_id: "azurerm_user_assigned_identity.aks.principal_id" };
    return principal(
      {
        ...mark(onModule({}, inputs), PRINCIPAL),
        "identity.tf": 'resource "azurerm_user_assigned_identity" "aks" {}\n',
      },
      { message: /empty with a user-assigned identity/, fixed: mainOf(onModule({ assignment: right })) },
    );
  });

  test("a missing grant is written with the module's output", () => {
    const files = onModule({ assignment: null });
    const grant = `
  depends_on = [azurerm_role_assignment.ingress_network]
}

resource "azurerm_role_assignment" "ingress_network" {
  scope                = azurerm_resource_group.network.id
  role_definition_name = "Network Contributor"
  principal_id         = ${PRINCIPAL}
}
`;
    return missing(mark(files, IP_GROUP), {
      message: /the identity of module\.aks has none/,
      fixed: mainOf(change(files, "  })]\n}\n", `  })]\n${grant}`)),
    });
  });

  test("the module can make the grant itself", () => {
    const input =
      "network_contributor_role_assigned_subnet_ids = { ips = azurerm_resource_group.network.id }";
    return missing(onModule({ assignment: null }, input));
  });

  test("its grant on the nodes' subnet does not reach the IP", () =>
    missing(
      mark(onModule({ assignment: null }, "create_role_assignment_network_contributor = true"), IP_GROUP),
    ));

  test("an internal load balancer needs that grant", async () => {
    const check = ruleTester(aksSubnetRoleMissing);
    const main = release(yamlValues(`service:\n  annotations:\n    ${AZURE}load-balancer-internal: "true"`));
    const files = (inputs: string) => ({
      "main.tf": main,
      "cluster.tf": clusterFile(`vnet_subnet = { id = var.subnet }\n${inputs}`),
    });
    await check(mark(files(""), '"true"'));
    await check(files("create_role_assignment_network_contributor = true"));
  });

  test("a role on the cluster is out of scope", () =>
    ruleTester(aksRoleScope)(
      mark(onModule({ assignment: { scope: "module.aks.aks_id" } }), "module.aks.aks_id"),
      {
        fixed: mainOf(onModule()),
      },
    ));

  test("the IP's region is compared", () =>
    ruleTester(aksIpRegion)(mark(onModule({ ip: { location: '"eastus"' } }), '"eastus"'), {
      fixed: mainOf(onModule({ ip: { location: "module.aks.location" } })),
    }));

  test("the IP's SKU is compared", async () => {
    const basic = { ip: { sku: '"Basic"' } };
    await ruleTester(aksIpSku)(mark(onModule(basic), '"Basic"'), { severity: "warning" });
    const byName = change(onModule(basic), "module.aks.admin_host", '"https://${module.aks.cluster_fqdn}"');
    await ruleTester(aksIpSku)(mark(byName, '"Basic"'), { severity: "warning" });
    await ruleTester(aksIpSku)(onModule(basic, 'load_balancer_sku = "basic"'));
  });

  test("the health probe is sure to be Azure's", async () => {
    const files = (inputs: string) => ({
      "main.tf": release("", "ingress-nginx"),
      "aks.tf": clusterFile(inputs),
    });
    await ruleTester(aksHealthProbePath)(mark(files(""), '"ingress-nginx"'), { severity: "warning" });
    await ruleTester(aksHealthProbePath)(files('kubernetes_version = "1.22.6"'));
  });
});

describe("Google's module for GKE", () => {
  const check = ruleTester(gkeAddressRegion);
  const USE = "google_compute_address.ingress.address";
  const files = (region: string, inputs: string, folder = "") => ({
    "main.tf": release(`set = [{ name = "service.loadBalancerIP", value = ${USE} }]`),
    "address.tf": `resource "google_compute_address" "ingress" {\n  region = ${region}\n}\n`,
    "gke.tf": `locals {
  region = "europe-west1"
}
module "gke" {
  source = "terraform-google-modules/kubernetes-engine/google${folder}"
  ${inputs}
}
provider "helm" {
  kubernetes = { host = "https://\${module.gke.endpoint}" }
}
`,
  });
  const moved = (region: string) => ({ "address.tf": files(region, "")["address.tf"] });

  test.each(["", "//modules/beta-autopilot-private-cluster"])(
    "an address is moved to the region of %j",
    (folder) =>
      check(mark(files('"us-east1"', "region = local.region", folder), USE), {
        fixed: moved("local.region"),
      }),
  );

  test("a zonal cluster is in the region of its zone", () =>
    check(mark(files('"us-east1"', 'zones = ["europe-west1-b"]'), USE), { fixed: moved('"europe-west1"') }));

  test("the same region is accepted", () => check(files("local.region", "region = local.region")));

  test("a submodule that makes no cluster says nothing", () =>
    check(files('"us-east1"', "region = local.region", "//modules/auth")));
});
