import { describe, expect, test } from "vitest";
import { aksRoleInsufficient } from "../../../server/src/rules/cloud/azure/aks-role-insufficient.js";
import { aksRoleMissing } from "../../../server/src/rules/cloud/azure/aks-role-missing.js";
import { aksRoleNotAwaited } from "../../../server/src/rules/cloud/azure/aks-role-not-awaited.js";
import { aksRolePrincipal } from "../../../server/src/rules/cloud/azure/aks-role-principal.js";
import { aksRoleScope } from "../../../server/src/rules/cloud/azure/aks-role-scope.js";
import { aksRoleTooBroad } from "../../../server/src/rules/cloud/azure/aks-role-too-broad.js";
import { aksExample } from "../../../server/src/rules/cloud/azure/example.js";
import { ruleTester } from "../../support/rule-tester.js";
import {
  change,
  inModules,
  IP_GROUP,
  KUBELET,
  mainOf,
  mark,
  SYSTEM_PRINCIPAL,
  withServicePrincipal,
  withUserIdentity,
  type Files,
} from "./fixtures.js";

const granting = (assignment: Record<string, string>) => aksExample({ assignment });
const UNGRANTED = aksExample({ assignment: null });
const USER_PRINCIPAL = "azurerm_user_assigned_identity.aks.principal_id";
const NETWORK_GROUP = "azurerm_resource_group.network.name";
const grant = (
  principal: string,
  scope = "azurerm_resource_group.network.id",
) => `resource "azurerm_role_assignment" "ingress_network" {
  scope                = ${scope}
  role_definition_name = "Network Contributor"
  principal_id         = ${principal}
}
`;
const granted = (files: Files, text: string) => ({
  "main.tf": `${files["main.tf"]?.replace(/\}\n$/, "\n  depends_on = [azurerm_role_assignment.ingress_network]\n}\n")}\n${text}`,
});

describe("aks-role-missing", () => {
  const check = ruleTester(aksRoleMissing);

  test.each([
    ["system-assigned", UNGRANTED, SYSTEM_PRINCIPAL],
    ["user-assigned", withUserIdentity(UNGRANTED), USER_PRINCIPAL],
    ["service principal", withServicePrincipal(UNGRANTED), "azuread_service_principal.aks.object_id"],
  ])("grants the role to a %s identity, before the release", (_, files, principal) =>
    check(mark(files, IP_GROUP), {
      severity: "hint",
      message: /unless a role is granted outside this code.*"network"/,
      fixed: granted(files, grant(principal)),
    }),
  );

  test("looks up a group that the code knows by name only", () => {
    const files = change(UNGRANTED, NETWORK_GROUP, '"shared"');
    const lookup = `data "azurerm_resource_group" "ingress" {\n  name = ${IP_GROUP}\n}\n\n`;
    return check(mark(files, IP_GROUP), {
      fixed: granted(files, lookup + grant(SYSTEM_PRINCIPAL, "data.azurerm_resource_group.ingress.id")),
    });
  });

  test("writes one grant for two releases", () => {
    const [, second = ""] = UNGRANTED["main.tf"].split(/(?=resource "helm_release")/);
    const more = second.replace('"ingress"', '"more"');
    return check(
      { ...mark(UNGRANTED, IP_GROUP), ...mark({ "more.tf": more }, IP_GROUP) },
      { fixed: granted(UNGRANTED, grant(SYSTEM_PRINCIPAL)) },
    );
  });

  test("leaves an object id that the code lacks to the user", () =>
    check(mark(withServicePrincipal(UNGRANTED, "var.client_id"), IP_GROUP), {
      titles: ["Grant the cluster Network Contributor on the group, with a new variable for its identity"],
      fixed: {},
    }));

  test("writes the grant in the caller, with an output of the sibling module", () => {
    const files = inModules();
    const main = files["main.tf"]?.replace(
      /\}\n$/,
      "\n  depends_on = [azurerm_role_assignment.ingress_network]\n}\n",
    );
    return check(mark(files, "var.group"), {
      fixed: {
        "main.tf": `${main}\n${grant("module.aks.main_principal_id")}`,
        "aks/main.tf": `${files["aks/main.tf"]}\noutput "main_principal_id" {\n  value = ${SYSTEM_PRINCIPAL}\n}\n`,
      },
    });
  });

  test.each<[string, Files]>([
    [
      "a role for another identity",
      {
        ...granting({ principal_id: "azurerm_linux_virtual_machine.a.id" }),
        "vm.tf": 'resource "azurerm_linux_virtual_machine" "a" {}',
      },
    ],
    ["the kubelet's registry role", granting({ principal_id: KUBELET, role_definition_name: '"AcrPull"' })],
    [
      "a role for the cluster's own network",
      change(
        granting({ scope: "azurerm_resource_group.cluster.id" }),
        'name    = "system"',
        "vnet_subnet_id = var.subnet",
      ),
    ],
  ])("is not satisfied by %s", (_, files) => check(mark(files, IP_GROUP)));
});

describe("aks-role-principal", () => {
  const check = ruleTester(aksRolePrincipal);

  test.each([
    [KUBELET, SYSTEM_PRINCIPAL, /kubelet identity/, (files: Files) => files],
    [KUBELET, USER_PRINCIPAL, /kubelet identity/, withUserIdentity],
    [SYSTEM_PRINCIPAL, USER_PRINCIPAL, /is empty/, withUserIdentity],
    ["azurerm_user_assigned_identity.aks.client_id", USER_PRINCIPAL, /not its object id/, withUserIdentity],
    [
      "azuread_application.aks.client_id",
      "azuread_service_principal.aks.object_id",
      /not its object id/,
      withServicePrincipal,
    ],
    [
      "azuread_application.aks.object_id",
      "azuread_service_principal.aks.object_id",
      /not its object id/,
      withServicePrincipal,
    ],
    ["azurerm_kubernetes_cluster.main.id", SYSTEM_PRINCIPAL, /not its object id/, (files: Files) => files],
    [
      "azurerm_kubernetes_cluster.main.identity[0].tenant_id",
      SYSTEM_PRINCIPAL,
      /not its object id/,
      (files: Files) => files,
    ],
  ])("replaces %s with %s", (wrong, right, message, withIdentity) =>
    check(withIdentity(granting({ principal_id: `«${wrong}»` })), {
      message,
      fixed: mainOf(granting({ principal_id: right })),
    }),
  );

  test("follows a local and the old index syntax", () =>
    check({
      ...granting({ principal_id: "«local.id»" }),
      "locals.tf": `locals {\n  id = ${KUBELET.replace("[0]", ".0")}\n}`,
    }));

  test("follows one() over a splat", () =>
    check(granting({ principal_id: `«one(${KUBELET.replace("[0]", "[*]")})»` }), {
      fixed: mainOf(aksExample()),
    }));

  test("keeps the index of a counted cluster", () => {
    const indexed = (principal: string) => principal.replace("main", "main[0]");
    return check(
      change(granting({ principal_id: `«${indexed(KUBELET)}»` }), '"main" {', '"main" {\n  count = 1'),
      {
        fixed: mainOf(granting({ principal_id: indexed(SYSTEM_PRINCIPAL) })),
      },
    );
  });

  test("follows a sibling module's output", () =>
    check({
      ...inModules(grant("«module.aks.kubelet»")),
      "aks/outputs.tf": `output "kubelet" {\n  value = ${KUBELET}\n}\n`,
    }));
});

test("aks-role-scope moves a role from the cluster's group to the IP's", () =>
  ruleTester(aksRoleScope)(granting({ scope: "«azurerm_resource_group.cluster.id»" }), {
    message: /does not include the resource group "network"/,
    fixed: mainOf(aksExample()),
  }));

test("aks-role-insufficient replaces Reader", () =>
  ruleTester(aksRoleInsufficient)(granting({ role_definition_name: '«"Reader"»' }), {
    fixed: mainOf(aksExample()),
  }));

test.each(["data.azurerm_subscription.current.id", '"/subscriptions/${var.id}"'])(
  "aks-role-too-broad narrows Contributor on %s",
  (scope) =>
    ruleTester(aksRoleTooBroad)(
      {
        ...granting({ scope: `«${scope}»`, role_definition_name: '"Contributor"' }),
        "more.tf": 'variable "id" {}\ndata "azurerm_subscription" "current" {}',
      },
      { severity: "info", fixed: mainOf(aksExample()) },
    ),
);

test("aks-role-not-awaited adds depends_on", () =>
  ruleTester(aksRoleNotAwaited)(mark(aksExample({ isOrdered: false }), IP_GROUP), {
    safe: true,
    fixed: mainOf(aksExample()),
  }));

const SHARED_IDENTITY =
  "kubelet_identity {\n    user_assigned_identity_id = azurerm_user_assigned_identity.aks.id\n  }\n  identity {";

test.each<[string, Files]>([
  ["the documented grant", aksExample()],
  ["the IP as scope", granting({ scope: "azurerm_public_ip.ingress.id" })],
  ["a scope that is spelled out", granting({ scope: '"/subscriptions/${var.id}/resourceGroups/NETWORK"' })],
  ["an unknown scope", granting({ scope: "var.scope" })],
  ["an unknown principal", granting({ principal_id: "var.principal" })],
  ["a custom role", granting({ role_definition_name: '"Ingress operator"' })],
  ["Virtual Machine Contributor", granting({ role_definition_name: '"Virtual Machine Contributor"' })],
  ["Contributor on the group", granting({ role_definition_name: '"Contributor"' })],
  ["a kubelet grant beside the right one", { ...aksExample(), "more.tf": grant(KUBELET) }],
  [
    "one identity for both parts",
    change(withUserIdentity(granting({ principal_id: KUBELET })), "identity {", SHARED_IDENTITY),
  ],
  [
    "an IP in the node resource group",
    change(UNGRANTED, NETWORK_GROUP, "azurerm_kubernetes_cluster.main.node_resource_group"),
  ],
  [
    "an internal load balancer",
    aksExample({
      assignment: null,
      annotations: { '"service.beta.kubernetes.io/azure-load-balancer-internal"': '"true"' },
    }),
  ],
  [
    "a grant in the caller",
    {
      ...change(
        inModules(grant("module.aks.id")),
        '"./ingress"',
        '"./ingress"\n  depends_on = [azurerm_role_assignment.ingress_network]',
      ),
      "aks/outputs.tf": `output "id" {\n  value = ${SYSTEM_PRINCIPAL}\n}\n`,
    },
  ],
])("all role rules accept %s", async (_, files) => {
  for (const rule of [
    aksRoleMissing,
    aksRolePrincipal,
    aksRoleScope,
    aksRoleInsufficient,
    aksRoleTooBroad,
    aksRoleNotAwaited,
  ]) {
    expect(await ruleTester(rule)(files)).toEqual([]);
  }
});
