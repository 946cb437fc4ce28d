import { aksExample } from "../../../server/src/rules/cloud/azure/example.js";

export type Files = Readonly<Record<string, string>>;

export const AZURE = "service.beta.kubernetes.io/azure-";
export const GROUP_KEY = `"${AZURE}load-balancer-resource-group"`;
export const IP_GROUP = "azurerm_public_ip.ingress.resource_group_name";
export const SYSTEM_PRINCIPAL = "azurerm_kubernetes_cluster.main.identity[0].principal_id";
export const KUBELET = "azurerm_kubernetes_cluster.main.kubelet_identity[0].object_id";

/** Replaces text that must be there, in the first file that has it. */
export function change(files: Files, from: string, to: string): Files {
  const [name, text] = Object.entries(files).find(([, each]) => each.includes(from)) ?? [];
  if (!name || !text) throw new Error(`no file has ${from}`);
  return { ...files, [name]: text.replace(from, () => to) };
}

export function mark(files: Files, text: string): Files {
  return change(files, text, `«${text}»`);
}

export function mainOf(files: Files): Files {
  return { "main.tf": files["main.tf"] ?? "" };
}

export function withUserIdentity(files: Files): Files {
  const identity =
    'type         = "UserAssigned"\n    identity_ids = [azurerm_user_assigned_identity.aks.id]';
  return {
    ...change(files, 'type = "SystemAssigned"', identity),
    "identity.tf": `resource "azurerm_user_assigned_identity" "aks" {
  name                = "aks"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.cluster.name
}
`,
  };
}

export function withServicePrincipal(files: Files, clientId = "azuread_application.aks.client_id"): Files {
  return {
    ...change(
      files,
      'identity {\n    type = "SystemAssigned"',
      `service_principal {\n    client_id = ${clientId}`,
    ),
    "identity.tf": `variable "client_id" {}
resource "azuread_application" "aks" {}
resource "azuread_service_principal" "aks" {
  client_id = azuread_application.aks.client_id
}
`,
  };
}

/** The cluster and the release in sibling modules, and the IP in their caller. */
export function inModules(more = ""): Files {
  const { "main.tf": main, "cluster.tf": cluster } = aksExample({ assignment: null });
  const [ip, release = ""] = main.split(/(?=resource "helm_release")/);
  const [group, ...rest] = cluster.split(/(?=^resource)/m);
  return {
    "main.tf": `${group}${ip}module "aks" {
  source = "./aks"
}

module "ingress" {
  source = "./ingress"
  ip     = azurerm_public_ip.ingress.ip_address
  group  = ${IP_GROUP}
}
${more}`,
    "aks/main.tf": rest.join(""),
    "ingress/main.tf": `variable "ip" {}\nvariable "group" {}\n\n${release}`
      .replace("azurerm_public_ip.ingress.ip_address", "var.ip")
      .replace(IP_GROUP, "var.group"),
  };
}

export function release(body: string, chart = "app", version = "4.15.1"): string {
  return `resource "helm_release" "app" {
  name       = "app"
  repository = "https://charts.example.com"
  chart      = "${chart}"
  version    = "${version}"

${body.replace(/^(?=.)/gm, "  ")}
}
`;
}

export function yamlValues(yaml: string): string {
  return `values = [<<-YAML\n${yaml.replace(/^/gm, "  ")}\nYAML\n]`;
}
