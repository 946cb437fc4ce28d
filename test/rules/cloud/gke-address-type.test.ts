import { test } from "vitest";
import { gkeAddressType } from "../../../server/src/rules/cloud/gcp/gke-address-type.js";
import { ruleTester } from "../../support/rule-tester.js";
import { change, mainOf, mark, release } from "./fixtures.js";

const check = ruleTester(gkeAddressType);
const USE = "google_compute_address.a.address";
const INTERNAL = 'address_type = "INTERNAL"';
const CLUSTER = 'resource "google_container_cluster" "main" {}\n';

function module(address: string, ...settings: string[]) {
  const lines = [`loadBalancerIP = ${USE}`, ...settings].map((line) => `    ${line}\n`).join("");
  return {
    "main.tf": release(`values = [yamlencode({\n  service = {\n${lines}  }\n})]`),
    "google.tf": `${CLUSTER}resource "google_compute_address" "a" {\n  ${address}\n}\n`,
  };
}

const typed = (type: string, domain = "networking.gke.io") => [
  "annotations = {",
  `  "${domain}/load-balancer-type" = ${type}`,
  "}",
];

test("makes the load balancer of an internal address internal", () =>
  check(mark(module(INTERNAL), USE), {
    message: /google_compute_address\.a is internal, and the load balancer external/,
    fixed: mainOf(module(INTERNAL, ...typed('"Internal"'))),
  }));

test("never makes a load balancer public", () =>
  check(mark(module("", ...typed('"Internal"')), USE), {
    message: /is external, and the load balancer internal/,
    titles: [],
  }));

test.each([
  ["an external pair", module("")],
  ["an internal pair", module(INTERNAL, ...typed('"Internal"'))],
  ["the older annotation", module(INTERNAL, ...typed('"internal"', "cloud.google.com"))],
  ["an unknown annotation", module(INTERNAL, ...typed("var.type"))],
  ["unknown annotations", module(INTERNAL, "annotations = var.annotations")],
  ["an unknown type of address", module("address_type = var.type", ...typed('"Internal"'))],
  ["a class", module(INTERNAL, 'loadBalancerClass = "networking.gke.io/l4-regional-internal"')],
  ["a switch of the chart", module(INTERNAL, "internal = true")],
  ["a cluster that may not be GKE's", change(module(INTERNAL), CLUSTER, "")],
  [
    "an address that is only looked up",
    change(
      change(module("", ...typed('"Internal"')), USE, `data.${USE}`),
      'resource "google_compute_address"',
      'data "google_compute_address"',
    ),
  ],
  [
    "a chart that writes the annotation",
    {
      ...change(
        module(INTERNAL),
        'repository = "https://charts.example.com"\n  chart      = "app"',
        'chart = "./app"',
      ),
      "app/Chart.yaml": "apiVersion: v2\nname: app\nversion: 4.15.1\n",
      "app/templates/service.yaml":
        "metadata:\n  annotations:\n    networking.gke.io/load-balancer-type: Internal\n",
    },
  ],
])("is silent on %s", (_, files) => check(files));
