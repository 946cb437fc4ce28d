import { describe, expect, test } from "vitest";
import { providerAliasMissing } from "../../../server/src/rules/provider/provider-alias-missing.js";
import { providerCertificateEncoded } from "../../../server/src/rules/provider/provider-certificate-encoded.js";
import { providerExecApiVersion } from "../../../server/src/rules/provider/provider-exec-api-version.js";
import { providerNotConfigured } from "../../../server/src/rules/provider/provider-not-configured.js";
import { ruleTester } from "../../support/rule-tester.js";
import { block, call, locked, marking, ON_2, provider, release } from "./support.js";

const connection = (body: string) => provider(block("kubernetes =", body).trimEnd());

describe("provider-not-configured", () => {
  const check = ruleTester(providerNotConfigured);
  const EXEC = 'exec {\n  command = "aws"\n}';
  const KUBERNETES = block(
    'provider "kubernetes"',
    `host          = var.host\nignore_labels = ["a"]\n\n${EXEC}`,
  );
  const marked = marking('resource "helm_release" "app"', release());

  test("copies the settings that Helm has, for provider 3", () =>
    check(`${KUBERNETES}\n${marked}`, {
      fixed: `${KUBERNETES}\n${connection('host = var.host\n\nexec = {\n  command = "aws"\n}')}\n${release()}`,
    }));

  test("fills an existing block, for provider 2", () =>
    check(
      { ...ON_2, "main.tf": KUBERNETES + release(), "helm.tf": '«provider "helm"» {}\n' },
      { fixed: { "helm.tf": provider(block("kubernetes", `host = var.host\n\n${EXEC}`).trimEnd()) } },
    ));

  test("is not satisfied by a context alone", () =>
    check(KUBERNETES + marking('provider "helm"', connection('config_context = "a"')) + release(), {
      titles: [],
    }));

  test("knows that a release does not get an alias unasked", () =>
    check(provider('alias = "east"') + marked, { message: /configures only helm\.east\. Set provider/ }));

  test("reports a child's release in the root", () =>
    check({ "main.tf": marking('provider "kubernetes"', KUBERNETES) + call("a"), "a/main.tf": release() }));

  test.each([
    [
      "a child that inherits",
      { "main.tf": connection('host = "h"') + call("a"), "a/main.tf": KUBERNETES + release() },
    ],
    ["two providers that rely on the environment", { "main.tf": `provider "kubernetes" {}\n${release()}` }],
    ["a release with an alias", { "main.tf": KUBERNETES + release("provider = helm.east") }],
    ["provider 1, which reads the kubeconfig", { ...locked("1.3.2"), "main.tf": KUBERNETES + release() }],
  ])("accepts %s", async (_, files) => expect(await check(files)).toEqual([]));
});

describe("provider-certificate-encoded", () => {
  const check = ruleTester(providerCertificateEncoded);
  const CLUSTERS = `data "aws_eks_cluster" "c" {}
resource "azurerm_kubernetes_cluster" "c" {}
resource "google_container_cluster" "c" {}
module "eks" { source = "terraform-aws-modules/eks/aws" }
module "aks" { source = "Azure/aks/azurerm" }
module "auth" { source = "terraform-google-modules/kubernetes-engine/google//modules/auth" }
locals { config = azurerm_kubernetes_cluster.c.kube_config[0] }
`;
  const withCa = (value: string) => CLUSTERS + connection(`cluster_ca_certificate = ${value}`);

  test.each([
    "data.aws_eks_cluster.c.certificate_authority.0.data",
    "local.config.cluster_ca_certificate",
    '"${google_container_cluster.c.master_auth[0].cluster_ca_certificate}"',
    "one(azurerm_kubernetes_cluster.c.kube_config).cluster_ca_certificate",
    'join("", google_container_cluster.c.master_auth[*].cluster_ca_certificate)',
    'element(concat(data.aws_eks_cluster.c.certificate_authority[*].data, [""]), 0)',
    'yamldecode(var.config).clusters[0].cluster["certificate-authority-data"]',
    "module.aks.admin_cluster_ca_certificate",
    "module.eks.cluster_certificate_authority_data",
    '"LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t"',
  ])("decodes %s", (value) => check(withCa(`«${value}»`), { fixed: withCa(`base64decode(${value})`) }));

  test("accepts a kubeconfig's key from a script, which may have decoded it", () =>
    check(withCa('data.external.cluster.result["certificate-authority-data"]')));

  test("follows a local module's output", () =>
    check({
      "main.tf": call("a") + connection("client_key = «module.a.key»"),
      "a/main.tf": CLUSTERS + block('output "key"', "value = local.config.client_key"),
    }));

  test("does not wrap a value that can be null", () =>
    check(withCa("«var.on ? local.config.cluster_ca_certificate : null»"), { titles: [] }));

  test.each([
    "var.ca",
    "module.auth.cluster_ca_certificate",
    "base64decode(local.config.cluster_ca_certificate)",
  ])("accepts %s", (value) => check(withCa(value)));

  test.each([
    ["token = var.token\nclient_key = KEY", "accepts it beside a token"],
    ["client_key = «KEY»", "reports it as the only login"],
  ])("takes DigitalOcean's client key for empty in %j: %s", (body) =>
    check(
      'data "digitalocean_kubernetes_cluster" "c" {}\n' +
        connection(body.replace("KEY", "data.digitalocean_kubernetes_cluster.c.kube_config[0].client_key")),
    ),
  );

  test("accepts GKE's empty client certificate beside a token, and a host without a scheme", () =>
    check(
      CLUSTERS +
        connection(
          "host = google_container_cluster.c.endpoint\ntoken = var.token\nclient_key = google_container_cluster.c.master_auth[0].client_key",
        ),
    ));
});

describe("provider-exec-api-version", () => {
  const check = ruleTester(providerExecApiVersion);
  const ALPHA = '"client.authentication.k8s.io/v1alpha1"';
  const main = (version: string) =>
    `locals { api = ${version} }\n${connection("exec = { api_version = local.api }")}`;

  test("mends it where it is written", () =>
    check(main(`«${ALPHA}»`), { fixed: main('"client.authentication.k8s.io/v1beta1"') }));

  test("sees a block that a condition may make", () =>
    check(
      provider(
        block(
          "kubernetes",
          block('dynamic "exec"', `for_each = var.on ? [1] : []\ncontent { api_version = «${ALPHA}» }`),
        ),
      ),
    ));

  test("accepts it under a provider that has it", () =>
    check({ ...locked("2.5.1"), "main.tf": main(ALPHA) }));

  test("leaves other providers alone", () =>
    check(block('provider "kubectl"', `exec {\n  api_version = ${ALPHA}\n}`) + release()));
});

describe("provider-alias-missing", () => {
  const check = ruleTester(providerAliasMissing);
  const EAST = provider('alias = "east"');
  const inChild = (root: string, name = "helm.own") => ({
    "main.tf": EAST + root,
    "a/main.tf": release(`provider = ${name}`),
  });

  test("suggests the nearest alias", () =>
    check(EAST + release("provider = «helm.eats»"), {
      severity: "error",
      fixed: EAST + release("provider = helm.east"),
    }));

  test("knows that a child inherits no alias", () =>
    check(inChild(call("a"), "«helm.east»"), { message: /module\.a is not given helm\.east/ }));

  test("reports a missing alias where it is passed", () =>
    check(inChild(call("a", "providers = { helm.own = «helm.west» }"))));

  test.each([
    ["a passed alias", inChild(call("a", "providers = { helm.own = helm.east }"))],
    ["a passed default", inChild(call("a", "providers = { helm.own = helm }"))],
    ["a library", { "main.tf": release("provider = helm.east") }],
    ["an instance of an alias", { "main.tf": EAST + release('provider = helm.east["a"]') }],
  ])("accepts %s", async (_, files) => expect(await check(files)).toEqual([]));
});
