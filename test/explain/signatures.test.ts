import { expect, test } from "vitest";
import { SIGNATURES } from "../../server/src/knowledge/errors/index.js";
import { findRule } from "../../server/src/rules/index.js";
import { errorOf, kindsIn, report } from "./support.js";

const FROM_THE_RELEASE = ["address", "release", "namespace", "chart", "chartName", "repository", "project"];

test("every rule that a signature names exists", () => {
  expect(SIGNATURES.flatMap(({ rules }) => rules).filter((id) => !findRule(id))).toEqual([]);
});

test("ids are distinct", () => {
  expect(new Set(SIGNATURES.map(({ id }) => id)).size).toBe(SIGNATURES.length);
});

test.each(SIGNATURES)(
  "$id fills each placeholder, and repeats nothing without a bound",
  ({ match, code, cause, fix, confirm }) => {
    const patterns = [...match, code].map((pattern) => pattern?.source ?? "").join("\n");
    const groups = Array.from(patterns.matchAll(/\(\?<(\w+)>/g), ([, name]) => name);
    const used = Array.from(`${cause}${fix}${confirm}`.matchAll(/\{\{(\w+)/g), ([, name]) => name);
    expect([...groups, ...FROM_THE_RELEASE]).toEqual(expect.arrayContaining(used));
    expect(patterns.replace(/\\./g, "x").replace(/\[[^\]]*\]/g, "x")).not.toMatch(/[*+]|,\}/);
  },
);

const FORBIDDEN =
  'cannot delete resource "clusterroles" in API group "rbac.authorization.k8s.io" at the cluster scope';
const NOT_A_REPOSITORY = "is not a valid chart repository or cannot be reached: failed to fetch index.yaml";

// What the lab's output in fixtures/ does not hold. A third column is a part of the answer.
test.each([
  ["set-unreadable", 'failed parsing key "a" with value b, value name nested level is greater', "yamlencode"],
  ["set-index", "panic: runtime error: index out of range [-1]", "name[0].key"],
  ["block-cut-short", 'Unsupported block type\n  4:   dynamic "set" {', "tfhelm migrate"],
  ["block-under-provider-3", 'Blocks of type "registry" are not expected here.', "registries = ["],
  ["exec-block-in-object", "Missing key/value separator\n  4:   exec {", "exec = {"],
  ["argument-too-new", 'Blocks of type "set_wo" are not expected here.', "~> 3.1"],
  ["write-only-unsupported", "WriteOnly Attribute Not Allowed", "1.11"],
  ["load-config-file-removed", 'An argument named "load_config_file" is not expected here.', "config_path"],
  [
    "tiller-removed",
    'An argument named "install_tiller" is not expected here.\n  2: install_tiller = true',
    "Remove the line",
  ],
  ["set-not-one-list", 'Inappropriate value for attribute "set": list of object required.', "set = [{"],
  [
    "set-not-one-list",
    'Attribute redefined\nThe argument "set" was already set at main.tf:3,3-6.',
    "concat()",
  ],
  [
    "plan-other-version",
    'invalid new value for .version: was cty.StringVal("2.0.0"), but now cty.StringVal("1.0.0").',
    "version 2.0.0, and apply found 1.0.0",
  ],
  [
    "plan-other-path",
    'invalid new value for .chart: was cty.StringVal("/a"), but now cty.StringVal("/b").',
    "${path.module}",
  ],
  [
    "plan-inconsistent",
    "produced an invalid new value for .manifest: was null",
    "another value for .manifest",
  ],
  ["plugin-crashed", "Plugin did not respond", "image.tag"],
  ["set-type-invalid", 'expected set.0.type to be one of ["auto" "string"], got bool', 'type = "string"'],
  [
    "template-variable-missing",
    'vars map does not contain key "HOME", referenced at t.tftpl:1,9-13.',
    "`$${HOME}`",
  ],
  [
    "repository-cache-missing",
    "could not download chart: no cached repo found. (try 'helm repo update')",
    "helm repo update",
  ],
  [
    "repository-retired",
    `looks like "https://kubernetes-charts.storage.googleapis.com" ${NOT_A_REPOSITORY} : 403 Forbidden`,
    "charts.helm.sh/stable",
  ],
  [
    "repository-is-registry",
    `looks like "https://public.ecr.aws/karpenter" ${NOT_A_REPOSITORY} : 404 Not Found`,
    '"oci://public.ecr.aws/karpenter"',
  ],
  [
    "repository-is-source-page",
    `looks like "https://github.com/a/b" ${NOT_A_REPOSITORY} : 404 Not Found`,
    "github.io",
  ],
  [
    "repository-unreachable",
    'looks like "https://a" is not a valid chart repository or cannot be reached: Get "https://a/index.yaml": context deadline exceeded',
    "HTTPS_PROXY",
  ],
  [
    "aks-ip-not-found",
    "user supplied IP Address 192.0.2.1 was not found in resource group mc_a",
    "azure-load-balancer-resource-group",
  ],
  [
    "aks-role-missing",
    "AuthorizationFailed: no authorization to perform action 'Microsoft.Network/publicIPAddresses/read' over scope '/subscriptions/1/resourceGroups/net/providers/a'",
    "--scope /subscriptions/1/resourceGroups/net ",
  ],
  ["aks-ip-sku", 'Code="PublicIPAndLBSkuDoNotMatch"', 'sku = "Standard"'],
  [
    "gke-address",
    'requested ip "192.0.2.1" is neither static nor assigned to the LB',
    "google_compute_address",
  ],
  [
    "gke-address-type",
    'address "shop" does not have the expected address type "INTERNAL", actual: "EXTERNAL"',
    'address_type = "INTERNAL"',
  ],
  ["chart-unavailable", "could not download chart: open /cache/app-1.0.0.tgz: permission denied", "README"],
  ["eks-allocation-count", "number of EIP allocations (1) and subnets (2) must match", "eipalloc-"],
  [
    "gke-service-account-forbidden",
    `User "ci@shop.iam.gserviceaccount.com" ${FORBIDDEN}`,
    "add-iam-policy-binding shop --member",
  ],
  [
    "gke-forbidden",
    `User "a@example.com" ${FORBIDDEN}: requires one of ["container.clusterRoles.delete"] permission(s).`,
    "roles/container.admin",
  ],
  ["hook-forbidden", `failed pre-install: User "ci" ${FORBIDDEN}`, "can-i delete clusterroles --as ci"],
  [
    "forbidden",
    'User "ci" cannot list resource "secrets" in API group "" in the namespace "shop"',
    "can-i list secrets --as ci -n shop",
  ],
  ["anonymous", `User "system:anonymous" ${FORBIDDEN}`, "token"],
  ["escalation", 'user "ci" is attempting to grant RBAC permissions not currently held', "cluster-admin"],
  [
    "provider-not-configured",
    'Get "http://localhost/version": dial tcp [::1]:80: connect: connection refused',
    "config_path",
  ],
  [
    "cluster-unreachable",
    'Kubernetes cluster unreachable: Get "https://a/version": context deadline exceeded',
    "no answer from https://a.",
  ],
  [
    "list-for-string",
    "cannot unmarshal array into Go struct field .metadata.annotations of type string",
    "brace",
  ],
  ["number-in-exponent-form", 'Failed to apply default image tag "app:2.0250317e+07"', 'type = "string"'],
  [
    "placeholder-reached-cluster",
    'spec.rules[0].host: Invalid value: "${host}": a lowercase RFC 1123 subdomain',
    "templatefile()",
  ],
  [
    "field-immutable",
    'cannot patch "web" with kind Deployment: spec.selector: Invalid value: {}: field is immutable',
    "delete Deployment web",
  ],
  ["webhook-denied", 'admission webhook "policy" denied the request: no', "webhook policy refused"],
  [
    "object-invalid",
    'Service "web" is invalid: spec.ports[0].nodePort: Invalid value: 80',
    "spec.ports[0].nodePort of Service web",
  ],
  [
    "template-refuses",
    "execution error at (a/templates/b.yaml:1:2): image.tag is required",
    "says: image.tag is required",
  ],
  [
    "template-wrong-type",
    'executing "a" at <.Values.tag>: wrong type for value; expected string; got int64',
    "use .Values.tag",
  ],
  [
    "values-file-invalid-yaml",
    "cannot load values.yaml: error converting YAML to JSON: yaml: line 2",
    "indentation",
  ],
  ["argument-unknown", 'An argument named "waits" is not expected here.', "takes no `waits`"],
  [
    "template-variable-missing",
    'Call to function "templatefile" failed: t.tftpl:3,5-9: Unknown variable; There is no variable named "a".',
    "t.tftpl:3 uses the variable a",
  ],
  ["chart-unavailable", 'failed to download "stable/app"', "README"],
  [
    "object-not-owned",
    '1 error occurred: * serviceaccounts "web" already exists',
    "describe serviceaccounts web",
  ],
  [
    "template-wrong-type",
    "error calling include: interface conversion: interface {} is string",
    "values.yaml",
  ],
  ["name-in-use", "release: already exists", "unique"],
  ["never-deployed", '"web" has no deployed releases', "helm uninstall web"],
  [
    "namespace-terminating",
    "unable to create new content in namespace shop because it is being terminated",
    "namespace shop",
  ],
  ["release-too-large", "data: Too long: must have at most 1048576 bytes", ".helmignore"],
  [
    "release-too-large",
    'create: failed to create: Secret "sh.helm.release.v1.a.v1" is invalid: data: Too long: must have at most 1048576 bytes',
    ".helmignore",
  ],
  ["tiller-unusable", "could not find tiller", "2to3"],
  ["hook-failed", "failed post-install: job migrate failed: BackoffLimitExceeded", "post-install hook"],
  ["uninstall-timeout", "uninstallation completed with 1 error(s): context deadline exceeded", "finalizer"],
  ["secret-in-metadata", '~ metadata = [\n - password = "hunter2"', "set_sensitive"],
])("%s: %s", async (kind, message, part) => {
  expect(kindsIn(errorOf(message))).toEqual([`${kind} helm_release.app`]);
  expect(await report(errorOf(message))).toContain(part);
});

test("kubernetes_manifest before its CRD is explained, though it is no release", async () => {
  const log = errorOf(
    'no matches for kind "ClusterIssuer" in group "cert-manager.io"',
    "kubernetes_manifest.issuer",
  );
  expect(await report(log)).toMatch(
    /kubernetes_manifest\.issuer.*CRD for ClusterIssuer in cert-manager\.io/s,
  );
});

test("an invalid index elsewhere is not taken for metadata", () => {
  expect(
    kindsIn('Error: Invalid index\n\n  on main.tf line 2, in output "a":\n   2: value = local.list[0]'),
  ).toEqual(["unknown"]);
});
