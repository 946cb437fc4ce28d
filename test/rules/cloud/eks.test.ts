import { describe, test } from "vitest";
import { eksEipCount } from "../../../server/src/rules/cloud/aws/eks-eip-count.js";
import { eksEipInternal } from "../../../server/src/rules/cloud/aws/eks-eip-internal.js";
import { eksTokenExpires } from "../../../server/src/rules/cloud/aws/eks-token-expires.js";
import { ruleTester } from "../../support/rule-tester.js";
import { release } from "./fixtures.js";

describe("eks-token-expires", () => {
  const check = ruleTester(eksTokenExpires);
  const TOKEN = "token = «data.aws_eks_cluster_auth.main.token»";
  const provider = (opening: string, credentials: string) =>
    `data "aws_eks_cluster_auth" "main" {\n  name = var.cluster\n}\n\nprovider "helm" {\n  ${opening} {\n    ${credentials}\n  }\n}\n`;
  const exec = (opening: string, options = "") => `${opening} {
      api_version = "client.authentication.k8s.io/v1beta1"
      command     = "aws"
      args        = ["eks", "get-token", "--cluster-name", var.cluster${options}]
    }`;
  const withAws = (settings: string) => ({
    "main.tf": provider("kubernetes", TOKEN),
    "aws.tf": `provider "aws" {\n${settings}\n}\n`,
    "kubernetes.tf": `provider "kubernetes" {\n${exec("exec")}\n}\n`,
  });

  test.each(["", " ="])("writes exec in the syntax of `kubernetes%s {`", (equals) =>
    check(provider(`kubernetes${equals}`, TOKEN), {
      severity: "hint",
      safe: false,
      fix: /exec/,
      fixed: provider(`kubernetes${equals}`, exec(`exec${equals}`)),
    }),
  );

  test("passes the AWS provider's region, profile and role on", () =>
    check(withAws('region = "eu-west-1"\nprofile = var.profile\nassume_role {\nrole_arn = var.role\n}'), {
      fixed: provider(
        "kubernetes",
        exec("exec", ', "--region", "eu-west-1", "--profile", var.profile, "--role-arn", var.role'),
      ),
    }));

  test("prefers no fix where nothing shows that the aws program is installed", () =>
    check(provider("kubernetes", TOKEN), { titles: ["Fetch tokens with exec"], fixed: {} }));

  test("prefers no fix where the CLI would lack the provider's keys", () =>
    check(withAws("access_key = var.key"), { titles: ["Fetch tokens with exec"], fixed: {} }));

  test("is stronger with a long timeout", () =>
    check(provider("kubernetes", TOKEN) + release("timeout = 1200"), {
      severity: "info",
      message: /timeout of helm_release\.app/,
    }));

  test("follows a local", () =>
    check(
      `${provider("kubernetes", "token = «local.token»")}locals {\n  token = data.aws_eks_cluster_auth.main.token\n}\n`,
    ));

  test.each(["token = var.token", exec("exec")])("accepts %s", (credentials) =>
    check(provider("kubernetes", credentials)),
  );
});

describe("eks-eip-count", () => {
  const check = ruleTester(eksEipCount);
  const NAME = String.raw`service.annotations.service\\.beta\\.kubernetes\\.io/aws-load-balancer-`;
  const joined = (list: string) => String.raw`join("\\,", ${list})`;
  const module = (subnets: string, allocations: string) =>
    `resource "aws_eip" "a" {\n  count = 2\n}\nresource "aws_subnet" "a" {\n  count = 3\n}\n${release(
      `set = [\n  { name = "${NAME}subnets", value = ${subnets} },\n  { name = "${NAME}eip-allocations", value = ${allocations} },\n]`,
    )}`;
  const EIPS = joined("aws_eip.a[*].id");

  test("counts resources", () =>
    check(module(joined("aws_subnet.a[*].id"), `«${EIPS}»`), { message: /3 subnets and 2 Elastic IPs/ }));

  test("is silent on an unknown number of resources", () =>
    check(module(joined("aws_subnet.a[*].id"), EIPS).replace("count = 2", "count = var.zones")));

  test("leaves a list that a bare comma cuts short to the comma's finding", () =>
    check(module(joined("aws_subnet.a[*].id"), 'join(",", aws_eip.a[*].id)')));

  test("counts the subnets of the published module for networks", async () => {
    const vpc = (source: string, ranges: string) =>
      `module "vpc" {\n  source = "${source}"\n  public_subnets = ${ranges}\n}\n`;
    const SUBNETS = joined("module.vpc.public_subnets");
    await check(vpc("terraform-aws-modules/vpc/aws", '["a", "b", "c"]') + module(SUBNETS, `«${EIPS}»`));
    await check(vpc("terraform-aws-modules/vpc/aws", '["a", "b"]') + module(SUBNETS, EIPS));
    await check(vpc("terraform-aws-modules/vpc/aws", "var.ranges") + module(SUBNETS, EIPS));
    await check(vpc("acme/vpc/aws", '["a", "b", "c"]') + module(SUBNETS, EIPS));
  });

  test("counts literals", () =>
    check(module(String.raw`"a\\,b"`, '«"eipalloc-1"»'), { message: /2 subnets and 1 Elastic IP\./ }));

  test.each([
    String.raw`"public a\\, public b"`,
    joined("slice(aws_subnet.a[*].id, 0, 2)"),
    joined("var.subnets"),
    "var.subnets",
  ])("is silent on the subnets %s", (subnets) => check(module(subnets, EIPS)));
});

describe("eks-eip-internal", () => {
  const check = ruleTester(eksEipInternal);
  const module = (...entries: [string, string][]) => {
    const set = entries.map(
      ([name, value]) =>
        String.raw`{ name = "service.annotations.service\\.beta\\.kubernetes\\.io/aws-load-balancer-${name}", value = ${value}, type = "string" }`,
    );
    return `resource "aws_eip" "a" {}\nvariable "open" {}\n${release(`set = [${set.join(", ")}]`)}`;
  };
  const EIP: [string, string] = ["eip-allocations", "aws_eip.a.id"];

  test("reports an internal scheme", () => check(module(EIP, ["scheme", '«"internal"»'])));
  test("reports the older annotation", () => check(module(EIP, ["internal", '«"true"»'])));
  test("lets the scheme outrank it", () =>
    check(module(EIP, ["internal", '"true"'], ["scheme", '"internet-facing"'])));
  test("is silent on an unknown scheme", () => check(module(EIP, ["scheme", "var.open"])));
  test("is silent on allocations that may be empty", () =>
    check(module(["eip-allocations", "var.open"], ["scheme", '"internal"'])));
});
