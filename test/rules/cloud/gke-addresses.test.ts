import { describe, test } from "vitest";
import { addressExample } from "../../../server/src/rules/cloud/gcp/address-example.js";
import { gkeAddressRegion } from "../../../server/src/rules/cloud/gcp/gke-address-region.js";
import { gkeAddressScope } from "../../../server/src/rules/cloud/gcp/gke-address-scope.js";
import { gkeAddressTier } from "../../../server/src/rules/cloud/gcp/gke-address-tier.js";
import { ruleTester } from "../../support/rule-tester.js";
import { change, mark, release, yamlValues } from "./fixtures.js";

const REGIONAL = "google_compute_address";
const GLOBAL = "google_compute_global_address";
const module = (type: string, region?: string) => ({ "main.tf": addressExample(type, region) });

describe("gke-address-scope", () => {
  const check = ruleTester(gkeAddressScope);
  const onIngress = (type: string, value: string) =>
    `resource "${type}" "a" {\n  name = "a"\n}\n${release(yamlValues(`ingress:\n  annotations:\n    kubernetes.io/ingress.global-static-ip-name: ${value}`))}`;

  test("reports a global address on a Service", () =>
    check(mark(module(GLOBAL), `${GLOBAL}.ingress.address`), { message: /^Apply will time out.*is global/ }));

  test("reports a regional address where a global one is due", () =>
    check(onIngress(REGIONAL, `«"\${${REGIONAL}.a.name}"»`)));

  test.each(["trimspace(X)", 'coalesce(X, "")', String.raw`replace(X, ",", "\\,")`])(
    "sees through %s",
    (call) =>
      check(
        change(
          module(GLOBAL),
          `${GLOBAL}.ingress.address`,
          `«${call.replace("X", `${GLOBAL}.ingress.address`)}»`,
        ),
      ),
  );

  test("is silent where another address may come first", () =>
    check(
      change(module(GLOBAL), `${GLOBAL}.ingress.address`, `coalesce(var.ip, ${GLOBAL}.ingress.address)`),
    ));

  test("follows a key of instances that are not known", () =>
    check(
      `resource "${GLOBAL}" "a" {\n  for_each = var.apps\n}\n` +
        release(
          `for_each = var.apps\nset = [{ name = "service.loadBalancerIP", value = «${GLOBAL}.a[each.key].address» }]`,
        ),
    ));

  const onService = (more: string, name = "shop") =>
    release(
      yamlValues(
        `service:\n  ${more}\n  annotations:\n    kubernetes.io/ingress.global-static-ip-name: ${name}`,
      ),
    );

  test("reports an Ingress's annotation on a Service that has no other address", () =>
    check(onService("type: LoadBalancer", "«shop»"), { message: /reads .* only on an Ingress/ }));

  test.each(["type: NodePort", "port: 80", "type: LoadBalancer\n  loadBalancerIP: 192.0.2.1"])(
    "leaves that annotation alone beside %j",
    (more) => check(onService(more)),
  );

  test("accepts a global address on an Ingress", () => check(onIngress(GLOBAL, `\${${GLOBAL}.a.name}`)));
  test("accepts a regional address on a Service", () => check(module(REGIONAL)));
});

describe("gke-address-region", () => {
  const check = ruleTester(gkeAddressRegion);
  const USE = `${REGIONAL}.ingress.address`;

  test("moves the address to the region of the cluster's zone", () =>
    check(mark(module(REGIONAL, "us-central1"), USE), {
      message: /is in us-central1, and the cluster in europe-west1/,
      fixed: module(REGIONAL, "europe-west1"),
    }));

  test("takes the provider's region for an address without one", () =>
    check(
      { ...mark(module(REGIONAL), USE), "google.tf": 'provider "google" {\n  region = "us-east1"\n}\n' },
      { fixed: module(REGIONAL, "europe-west1") },
    ));

  test("accepts the cluster's region", () => check(module(REGIONAL, "europe-west1")));
  test("is silent on an unknown location", () =>
    check(change(module(REGIONAL, "us-central1"), '"europe-west1-b"', "var.zone")));
  test("is silent when the provider connects elsewhere", () =>
    check({
      ...module(REGIONAL, "us-central1"),
      "helm.tf":
        'module "gke" {\n  source = "a/b/google"\n}\nprovider "helm" {\n  kubernetes = { host = module.gke.endpoint }\n}\n',
    }));
});

describe("gke-address-tier", () => {
  const check = ruleTester(gkeAddressTier);
  const USE = `${REGIONAL}.ingress.address`;
  const inTier = (tier: string) => change(module(REGIONAL), 'name = "ingress"', `network_tier = "${tier}"`);
  const annotated = (tier: string, value: string) =>
    change(
      inTier(tier),
      " }]",
      String.raw` }, { name = "service.annotations.cloud\\.google\\.com/network-tier", value = ${value} }]`,
    );

  test("annotates the Service of a Standard address", () =>
    check(mark(inTier("STANDARD"), USE), { titles: ["Put the load balancer in the Standard tier"] }));
  test("corrects the annotation", () =>
    check(annotated("PREMIUM", '«"Standard"»'), { fixed: annotated("PREMIUM", '"Premium"') }));
  test.each(['"Standard"', "var.tier"])("accepts %s", (value) => check(annotated("STANDARD", value)));
  test("is silent on the project's default tier", () => check(module(REGIONAL)));
});
