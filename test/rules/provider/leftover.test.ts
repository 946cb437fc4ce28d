import { describe, expect, test } from "vitest";
import { providerKeyUnknown } from "../../../server/src/rules/provider/provider-key-unknown.js";
import { providerLeftover } from "../../../server/src/rules/provider/provider-leftover.js";
import { ruleTester } from "../../support/rule-tester.js";
import { block, ON_2, ON_3, provider, release, versions } from "./support.js";

const on2 = (main: string) => ({ ...ON_2, "main.tf": main });
const on3 = (main: string) => ({ ...ON_3, "main.tf": main });

describe("provider-leftover", () => {
  const check = ruleTester(providerLeftover);
  const connection = (body: string) => provider(block("kubernetes", body).trimEnd());

  test("removes Tiller's arguments", () =>
    check(on2(provider('«install_tiller» = true\n«namespace»      = "kube-system"\ndebug          = true')), {
      severity: "error",
      message: /Helm 3 has no Tiller/,
      fixed: provider("debug = true"),
    }));

  test.each([
    ["«load_config_file» = true", 'config_path = "~/.kube/config"'],
    ["«load_config_file» = var.local", 'config_path = var.local ? "~/.kube/config" : null'],
    ['«load_config_file» = false\nhost             = "h"', 'host = "h"'],
    ['«load_config_file» = false\nhost             = "h"\nconfig_path      = "none"', 'host = "h"'],
    ['«load_config_file» = true\nconfig_path      = "a"', 'config_path = "a"'],
    ['«load_config_file» = var.local\nconfig_path      = "a"', 'config_path = var.local ? "a" : null'],
  ])("mends %s", (before, after) => check(on2(connection(before)), { fixed: connection(after) }));

  test("says what to do at the upgrade in a sentence of its own", () =>
    check(
      { ...versions('"~> 1.3"'), "main.tf": connection("«load_config_file» = false") },
      {
        severity: "info",
        message: /when you upgrade to Helm provider 2, which has no load_config_file\. Delete/,
      },
    ));

  test("keeps set_string a string", () =>
    check(on2(release('«set_string» {\n  name  = "a"\n  value = "1"\n}')), { values: { a: "1" } }));

  test("keeps the iterator of a dynamic set_string", () =>
    check(
      on2(
        release(
          '«dynamic "set_string"» {\n  for_each = { a = "1" }\n  content {\n    name  = set_string.key\n    value = set_string.value\n  }\n}',
        ),
      ),
      { values: { a: "1" } },
    ));

  const data = (more = "") =>
    block('«data "helm_repository" "r"»', `name = "acme"\nurl  = "https://acme.example"${more}`);
  const user = (body: string) => block('resource "helm_release" "app"', `name = "app"\n${body}`);

  test.each([
    'repository = data.helm_repository.r.metadata[0].name\nchart = "app"',
    'repository = "${data.helm_repository.r.metadata.0.name}"\nchart = "acme/app"',
    'repository = "acme"\nchart = "app"\ndepends_on = [data.helm_repository.r]',
    'chart = "acme/app"',
  ])("gives the repository's URL to %s", (body) =>
    check(on2(`${data()}\n${user(body)}`), {
      fixed: block(
        'resource "helm_release" "app"',
        'name       = "app"\nrepository = "https://acme.example"\nchart      = "app"',
      ),
    }),
  );

  test("moves the repository's credentials too", () =>
    check(
      on2(
        `${data("\nusername = var.user")}\n${user('repository = data.helm_repository.r.url\nchart = "app"')}`,
      ),
      {
        fixed: block(
          'resource "helm_release" "app"',
          'name                = "app"\nrepository          = "https://acme.example"\nchart               = "app"\nrepository_username = var.user',
        ),
      },
    ));

  test("has no fix for a repository whose name is read elsewhere", () =>
    check(on2(data() + block('output "o"', "value = data.helm_repository.r.name")), { titles: [] }));

  test("is info, with no fix, where the provider still has it", () =>
    check(
      { ...versions('"~> 1.3"'), "main.tf": connection("«load_config_file» = false") },
      { severity: "info", titles: [] },
    ));

  test("is a warning where only an old installation has it", () =>
    check(provider("«install_tiller» = true"), { severity: "warning", safe: false }));

  test("warns of provider 0.x", () =>
    check(provider('version = «"~> 0.9"»'), { severity: "warning", message: /only Helm 2/ }));

  test("moves version to required_providers", () =>
    check(provider('version = «"~> 2.1"»\ndebug   = true'), {
      severity: "info",
      fixed: `${block("terraform", 'required_providers {\n  helm = {\n    source  = "hashicorp/helm"\n    version = "~> 2.1"\n  }\n}')}\n${provider("debug = true")}`,
    }));

  test("makes one required_providers of the versions in two files", () =>
    check(
      { "a.tf": provider('version = «">= 2"»'), "b.tf": provider('alias   = "b"\nversion = «"< 3"»') },
      {
        fixed: {
          "a.tf": `${block("terraform", 'required_providers {\n  helm = {\n    source  = "hashicorp/helm"\n    version = ">= 2, < 3"\n  }\n}')}\nprovider "helm" {\n}\n`,
          "b.tf": provider('alias = "b"'),
        },
      },
    ));

  test.each([
    ["another provider's setting", block('provider "kubectl"', "load_config_file = false") + release()],
    ["a release's own namespace and history", release('namespace = "a"\nmax_history = 3')],
    ["the cluster's client certificate", connection("client_certificate = var.pem")],
  ])("accepts %s", async (_, main) => expect(await check(on2(main))).toEqual([]));
});

describe("provider-key-unknown", () => {
  const check = ruleTester(providerKeyUnknown);

  test("corrects a key that would be dropped", () =>
    check(on3(release('set = [{ name = "a", «vaule» = "x" }]')), {
      severity: "warning",
      message: /^"vaule" has no effect.*Did you mean "value"\?/,
      values: { a: "x" },
    }));

  test("is an error for a required key", () =>
    check(on3(provider('registries = [{ url = "u", username = "n", «pasword» = var.p }]')), {
      severity: "error",
    }));

  test("is an error in a block", () =>
    check(on2(provider('kubernetes {\n  «config_pth» = "c"\n}')), {
      severity: "error",
      fixed: provider('kubernetes {\n  config_path = "c"\n}'),
    }));

  test("looks into exec", () =>
    check(on3(provider('kubernetes = { exec = { command = "aws", «arg» = [] } }')), { message: /"args"/ }));

  test("says what replaces a leftover", () =>
    check(on3(provider('kubernetes = { host = "h", «load_config_file» = false }')), {
      message: /config_path/,
      fixed: provider('kubernetes = { host = "h" }'),
    }));

  test("finds a misspelling in a local", () =>
    check(
      on3(`locals {\n  s = [{ name = "a", value = "1", «typ» = "string" }]\n}\n${release("set = local.s")}`),
      {
        values: { a: "1" },
      },
    ));

  test.each([
    [
      "a key for the user's own filter",
      `locals {\n  s = [{ name = "a", value = "1", on = true }]\n}\n${release("set = [for s in local.s : s if s.on]")}`,
    ],
    [
      "such a key in the same argument",
      release('set = [for s in [{ name = "a", value = "1", on = true }] : s if s.on]'),
    ],
    ["the names in env", provider('kubernetes = { exec = { command = "aws", env = { comand = "x" } } }')],
    ["an experiment of a later version", provider("experiments = { keyed_lists = true }")],
  ])("accepts %s", async (_, main) => expect(await check(on3(main))).toEqual([]));
});

test("a connection at the top of the provider belongs in kubernetes", () =>
  ruleTester(providerKeyUnknown)(
    'provider "helm" {\n  «host» = "a"\n  token = "b"\n  debug = true\n}\nresource "helm_release" "a" {}\n',
    { severity: "error", message: /Move host, token there/ },
  ));
