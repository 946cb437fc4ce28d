import { describe, expect, test } from "vitest";
import { select } from "../../../server/src/engine/selection.js";
import { aksResourceGroupAnnotation } from "../../../server/src/rules/cloud/azure/aks-resource-group-annotation.js";
import { engineWith } from "../../support/engine.js";
import { ruleTester } from "../../support/rule-tester.js";
import {
  ADDRESS,
  annotated,
  cluster,
  GROUP,
  IP_GROUP,
  KEY,
  module,
  NETWORK,
  PREFIX,
  publicIp,
  release,
  setting,
} from "./aks-fixtures.js";

const check = ruleTester(aksResourceGroupAnnotation);
const address = (value = ADDRESS) => setting("service.loadBalancerIP", value);
const NODE_GROUP = "azurerm_kubernetes_cluster.main.node_resource_group";
const NEW_VARIABLE = "Add the Azure resource group annotation, with a new variable";

describe("an IP in the node resource group needs nothing", () => {
  const dataGroup = `data "azurerm_resource_group" "nodes" {\n  name = ${NODE_GROUP}\n}\n`;
  test.each([
    [NODE_GROUP, cluster()],
    [NODE_GROUP, cluster('node_resource_group = "own"')],
    [`lower(${NODE_GROUP})`, cluster()],
    [`data.${NODE_GROUP}`, cluster().replace("resource", "data")],
    ["data.azurerm_resource_group.nodes.name", cluster() + dataGroup],
    ['"OWN"', cluster('node_resource_group = "own"')],
    ['"${var.x}-own"', `variable "x" {}\n${cluster('node_resource_group = "${var.x}-own"')}`],
    ['"MC_${var.group}_shop_westeurope"', cluster()],
    ["module.aks.node_resource_group", 'module "aks" {\n  source = "Azure/aks/azurerm"\n}\n'],
    ['"own"', 'module "aks" {\n  source = "Azure/aks/azurerm"\n  node_resource_group = "own"\n}\n'],
    ["var.aks_node_rg", `variable "aks_node_rg" {}\n`],
  ])("%s", (group, rest) => check(module(address(), rest + publicIp(group))));
});

describe("nothing is missing", () => {
  const internal = setting(`service.annotations.${PREFIX}azure-load-balancer-internal`, "true");
  const variables =
    'variable "open" {}\nvariable "text" { default = "" }\nvariable "map" { default = {} }\nvariable "list" { default = [] }\n';
  test.each([
    ["the annotation is there", annotated("service", IP_GROUP)],
    [
      "it is in a document",
      `values = [yamlencode({ service = { annotations = { "${KEY}" = "network" } } })]`,
    ],
    ["its dots are not escaped", setting(`service.annotations.${KEY}`, IP_GROUP)],
    [
      "it is in quotes",
      setting(`service.annotations.\\"${PREFIX}azure-load-balancer-resource-group\\"`, IP_GROUP),
    ],
    ["it has single backslashes", annotated("service", IP_GROUP).replaceAll("\\\\", "\\")],
    [
      "it is in a branch",
      `values = [var.text != "" ? yamlencode({ service = { annotations = { "${KEY}" = "a" } } }) : "a: 1"]`,
    ],
    ["a document is unknown", "values = [var.open]"],
    ["a file is missing", 'values = [file("gone.yaml")]'],
    ["the annotations are unknown", "values = [yamlencode({ service = { annotations = var.open } })]"],
    ["a caller can give a document", "values = [var.text]"],
    ["a caller can give documents", 'values = concat(["a: 1"], var.list)'],
    ["a caller can give a map", "values = [yamlencode(var.map)]"],
    [
      "a caller can give annotations",
      "values = [yamlencode({ service = { annotations = merge({ a = 1 }, var.map) } })]",
    ],
    [
      "a caller can give entries",
      'dynamic "set" {\n  for_each = var.map\n  content {\n    name = set.key\n    value = set.value\n  }\n}',
    ],
    ["a caller can give lines", "values = [<<-EOT\n  a: 1\n  ${var.text}\nEOT\n]"],
    ["a name is unknown", setting("service.annotations.${var.open}", "1")],
    ["a post-renderer can add it", 'postrender {\n  binary_path = "./patch"\n}'],
    ["the balancer is internal", internal],
    ["the Service is no balancer", setting("service.type", '"ClusterIP"')],
    ["the Service is off", setting("service.enabled", "false")],
  ])("%s", (_, more) => check(module(`${address()}\n${more}`, NETWORK + variables)));

  test("the chart ignores the address where it is given", async () => {
    await check(module(setting("loadBalancerIP", ADDRESS)));
    await check({
      "azure.tf": NETWORK,
      "main.tf": release(address()).replace('= "app"', '= "ingress-nginx"'),
    });
  });

  test("the chart writes the annotation itself", () =>
    check({
      "azure.tf": NETWORK,
      "main.tf": `resource "helm_release" "app" {\nchart = "./chart"\n${address()}\n}\n`,
      "chart/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n",
      "chart/templates/service.yaml": `metadata:\n  annotations:\n    ${KEY}: {{ .Values.group }}\n`,
    }));

  test.each(['"10.0.0.4"', '""', "azurerm_public_ip.ingress.id", "google_compute_address.a.address"])(
    "%s is no public Azure address",
    (value) =>
      check(module(address(value), `${NETWORK}${cluster()}resource "google_compute_address" "a" {}\n`)),
  );
});

describe("an address that cannot be traced", () => {
  test.each(['"20.1.2.3"', "var.ip", "module.remote.ip"])("%s is a hint with a choice of groups", (value) =>
    check(module(address(`«${value}»`), `${GROUP}variable "ip" {}\n`), {
      severity: "hint",
      titles: ["Add the Azure resource group annotation: azurerm_resource_group.network.name", NEW_VARIABLE],
      fixed: {},
    }),
  );

  test("can get a new variable", async () => {
    const probe = setting(`service.annotations.${PREFIX}azure-dns-label-name`, '"shop"');
    const body = [probe, address('"20.1.2.3"'), annotated("service", "var.public_ip_resource_group")].join(
      "\n\n",
    );
    const variable = `variable "public_ip_resource_group" {\n  description = "The resource group that holds the load balancer's public IP."\n  type        = string\n}\n`;
    await check(release(`${probe}\n\n${address('«"20.1.2.3"»')}`), {
      fix: /new variable/,
      fixed: `${release(body)}\n${variable}`,
    });
  });

  test.each([
    ["no cloud", "", [NEW_VARIABLE]],
    ["another cloud", 'provider "google" {}\n', []],
  ])("with %s in sight has no finding", async (_, rest, titles) => {
    const files = module(address('"20.1.2.3"'), rest);
    await check(files);
    const { engine, root } = engineWith(files);
    const actions = select(engine, [root]).modules.flatMap((it) => engine.actions(it));
    expect(actions.map(({ fix }) => fix.title).filter((title) => title.includes("Azure"))).toEqual(titles);
  });
});
