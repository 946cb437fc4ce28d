import { RESOURCE_GROUP_ANNOTATION } from "../../../knowledge/azure.js";

type Arguments = Readonly<Record<string, string>>;

/** What an example changes in a working module. */
interface Changes {
  readonly ip?: Arguments;
  /** Null leaves the role assignment out. */
  readonly assignment?: Arguments | null;
  readonly annotations?: Arguments;
  readonly isOrdered?: boolean;
}

/** A cluster, an IP in a group of its own, the role on that group, and a release that takes the IP. */
export function aksExample({ ip, assignment, annotations, isOrdered = assignment !== null }: Changes = {}) {
  const address = block("azurerm_public_ip", "ingress", {
    name: '"ingress"',
    location: '"westeurope"',
    resource_group_name: "azurerm_resource_group.network.name",
    allocation_method: '"Static"',
    ...ip,
  });
  const grant = block("azurerm_role_assignment", "ingress", {
    scope: "azurerm_resource_group.network.id",
    role_definition_name: '"Network Contributor"',
    principal_id: "azurerm_kubernetes_cluster.main.identity[0].principal_id",
    ...assignment,
  });
  const keys = {
    [`"${RESOURCE_GROUP_ANNOTATION}"`]: "azurerm_public_ip.ingress.resource_group_name",
    ...annotations,
  };
  const release = `resource "helm_release" "ingress" {
  name       = "ingress"
  repository = "https://charts.example.com"
  chart      = "ingress"
  version    = "1.2.3"

  values = [yamlencode({
    service = {
      loadBalancerIP = azurerm_public_ip.ingress.ip_address
      annotations = {
${lines(keys, 8)}      }
    }
  })]
${isOrdered ? "\n  depends_on = [azurerm_role_assignment.ingress]\n" : ""}}
`;
  return {
    "main.tf": [address, ...(assignment === null ? [] : [grant]), release].join("\n"),
    "cluster.tf": CLUSTER_FILE,
  };
}

const CLUSTER_FILE = `${block("azurerm_resource_group", "network", { name: '"network"', location: '"westeurope"' })}
${block("azurerm_resource_group", "cluster", { name: '"cluster"', location: '"westeurope"' })}
resource "azurerm_kubernetes_cluster" "main" {
  name                = "main"
  dns_prefix          = "main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.cluster.name

  default_node_pool {
    name    = "system"
    vm_size = "Standard_D2s_v5"
  }

  identity {
    type = "SystemAssigned"
  }
}
`;

function block(type: string, name: string, given: Arguments): string {
  return `resource "${type}" "${name}" {\n${lines(given, 2)}}\n`;
}

function lines(given: Arguments, indent: number): string {
  const width = Math.max(...Object.keys(given).map(({ length }) => length));
  return Object.entries(given)
    .map(([name, value]) => `${" ".repeat(indent)}${name.padEnd(width)} = ${value}\n`)
    .join("");
}
