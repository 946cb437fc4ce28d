import { test } from "vitest";
import { eksTokenExpires } from "../../../server/src/rules/cloud/aws/eks-token-expires.js";
import { providerConstraint } from "../../../server/src/rules/provider/provider-constraint.js";
import { providerExecApiVersion } from "../../../server/src/rules/provider/provider-exec-api-version.js";
import { providerNotConfigured } from "../../../server/src/rules/provider/provider-not-configured.js";
import { providerSyntax } from "../../../server/src/rules/provider/provider-syntax.js";
import { ruleTester } from "../../support/rule-tester.js";
import { block, marking, release } from "./support.js";

const requiring = (more: string) =>
  block("terraform", block("required_providers", `charts = { source = "hashicorp/helm"${more} }`).trimEnd());
const renamed = (body: string, more = "") => ({
  "main.tf": release(),
  "provider.tf": block('provider "charts"', body),
  "versions.tf": requiring(more),
});
const KUBERNETES = { "kubernetes.tf": block('provider "kubernetes"', 'host = "h"') };

test("its exec settings are checked", () =>
  ruleTester(providerExecApiVersion)(
    renamed('kubernetes = { exec = { api_version = «"client.authentication.k8s.io/v1alpha1"» } }'),
  ));

test("its token is checked", () =>
  ruleTester(eksTokenExpires)({
    ...renamed("kubernetes = {\n  token = «data.aws_eks_cluster_auth.a.token»\n}"),
    "data.tf": block('data "aws_eks_cluster_auth" "a"', 'name = "a"'),
  }));

test("its blocks are converted", () =>
  ruleTester(providerSyntax)(renamed('«kubernetes» {\n  host = "h"\n}', ', version = "~> 3.0"'), {
    fixed: { "provider.tf": block('provider "charts"', 'kubernetes = {\n  host = "h"\n}') },
  }));

test("its own entry gets the constraint", () =>
  ruleTester(providerConstraint)(renamed('«kubernetes» {\n  host = "h"\n}'), {
    fixed: { "versions.tf": requiring(', version = "< 3.0"') },
  }));

test("it serves a release that names no provider", () =>
  ruleTester(providerNotConfigured)({ ...renamed('kubernetes = { host = "h" }'), ...KUBERNETES }));

test("it is the block that lacks a connection", () => {
  const files = renamed("debug = true");
  return ruleTester(providerNotConfigured)({
    ...files,
    ...KUBERNETES,
    "provider.tf": marking('provider "charts"', files["provider.tf"]),
  });
});
