export const KEY = "service.beta.kubernetes.io/azure-load-balancer-resource-group";
/** As written in a `set` name. */
export const PREFIX = String.raw`service\\.beta\\.kubernetes\\.io/`;
export const ADDRESS = "azurerm_public_ip.ingress.ip_address";
export const IP_GROUP = "azurerm_public_ip.ingress.resource_group_name";

export const GROUP = 'resource "azurerm_resource_group" "network" {\n  name = "network"\n}\n';
export const NETWORK = GROUP + publicIp();

export function publicIp(
  group = "azurerm_resource_group.network.name",
  mode = "resource",
  more = "",
): string {
  return `${mode} "azurerm_public_ip" "ingress" {\n  name = "ingress-ip"\n  resource_group_name = ${group}\n  ${more}\n}\n`;
}

export function cluster(more = "", group = '"cluster"'): string {
  return `resource "azurerm_kubernetes_cluster" "main" {\n  resource_group_name = ${group}\n  ${more}\n}\n`;
}

export function setting(name: string, value: string): string {
  return `set {\n  name  = "${name}"\n  value = ${value}\n}`;
}

export function annotated(service: string, value: string): string {
  return setting(`${service}.annotations.${PREFIX}azure-load-balancer-resource-group`, value);
}

export function release(body: string): string {
  const lines = ['repository = "https://charts.example.com"', 'chart      = "app"', "", ...body.split("\n")];
  return `resource "helm_release" "app" {\n${lines.map((line) => line && `  ${line}`).join("\n")}\n}\n`;
}

export function module(body: string, azure = NETWORK) {
  return { "main.tf": release(body), "azure.tf": azure };
}
