import { describe, test } from "vitest";
import { crdInSameApply } from "../../../server/src/rules/release/crd-in-same-apply.js";
import { namespaceNameInvalid } from "../../../server/src/rules/release/namespace-name-invalid.js";
import { namespaceNotCreated } from "../../../server/src/rules/release/namespace-not-created.js";
import { namespaceNotReferenced } from "../../../server/src/rules/release/namespace-not-referenced.js";
import { releaseArgumentIgnored } from "../../../server/src/rules/release/release-argument-ignored.js";
import { releaseNameDuplicate } from "../../../server/src/rules/release/release-name-duplicate.js";
import { releaseNameInvalid } from "../../../server/src/rules/release/release-name-invalid.js";
import { releaseTimeoutUnit } from "../../../server/src/rules/release/release-timeout-unit.js";
import { ruleTester } from "../../support/rule-tester.js";

const block = (header: string, ...lines: string[]) =>
  `${header} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const release = (label: string, ...lines: string[]) => block(`resource "helm_release" "${label}"`, ...lines);
const variable = (name: string, ...lines: string[]) => block(`variable "${name}"`, ...lines);
const namespace = (name: string, ...lines: string[]) =>
  block('resource "kubernetes_namespace" "edge"', ...lines, `metadata { name = ${name} }`);
const beside = (main: string, other: string) => ({ "main.tf": main, "other.tf": other });

describe("release-name-invalid", () => {
  const check = ruleTester(releaseNameInvalid);

  test("respells a literal", () => check('name = «"Node_metrics"»', { fixed: 'name = "node-metrics"' }));

  test("respells a key on its way", () =>
    check(release("a", 'for_each = toset(["a_b", "c"])', "name     = «each.key»"), {
      fixed: release(
        "a",
        'for_each = toset(["a_b", "c"])',
        'name     = lower(replace(each.key, "/[_ ]/", "-"))',
      ),
    }));

  test("judges the known parts", async () => {
    await check(beside('name = «"${var.a}_x"»', variable("a")), { message: /has "_"/ });
    await check(beside(`name = «"\${var.a}${"x".repeat(54)}"»`, variable("a")), { message: /at least 54/ });
    await check(beside('name = «"${var.a}-"»', variable("a")), { message: /start and end/ });
    await check('name = «""»', { message: /empty/ });
  });

  test("counts the characters of a generated part", async () => {
    const id = (bytes: number) => block('resource "random_id" "a"', `byte_length = ${bytes}`);
    const name = `"${"x".repeat(40)}-\${random_id.a.hex}"`;
    await check(beside(`name = «${name}»`, id(8)), { message: /at least 57/ });
    await check(beside(`name = ${name}`, id(4)));
  });

  test.each(['"a.b-1"', `"${"x".repeat(53)}"`, '"${var.a}-x"', '"${var.empty}-x"', "var.empty"])(
    "accepts %s",
    (name) => check(beside(`name = ${name}`, variable("a") + variable("empty", 'default = ""'))),
  );
});

describe("namespace-name-invalid", () => {
  const check = ruleTester(namespaceNameInvalid);

  test("takes no dots", () => check('namespace = «"team.blue"»', { fixed: 'namespace = "team-blue"' }));
  test("takes 63 characters", async () => {
    await check(`namespace = "${"x".repeat(63)}"`);
    await check(`namespace = «"${"x".repeat(64)}"»`, { titles: [] });
  });
});

describe("release-name-duplicate", () => {
  const check = ruleTester(releaseNameDuplicate);

  test("leaves a block that was just pasted to Terraform", () => check(release("a", 'name = "a"').repeat(2)));
  const SWITCHES = variable("a", "default = true") + variable("b", "default = true");

  test("finds two blocks", () =>
    check(release("a", 'name = "x"') + release("b", 'name = «"x"»', 'namespace = "default"'), {
      message: /helm_release.a and helm_release.b have the same name, "x",/,
    }));

  test("reports instances once, also with an unknown name", () =>
    check(variable("name") + release("a", "count = 3", "name = «var.name»"), { message: /Put count.index/ }));

  test("finds two behind one switch", () =>
    check(
      SWITCHES +
        release("a", "count = var.a ? 1 : 0", 'name = "x"') +
        release("b", "count = var.a ? 1 : 0", 'name = «"x"»'),
    ));

  test("finds sibling calls, unless their providers differ", async () => {
    const call = (name: string, ...lines: string[]) =>
      block(`module "${name}"`, 'source = "./app"', ...lines);
    await check(
      { "main.tf": call("a") + call("b"), "app/main.tf": release("x", 'name = «"x"»') },
      {
        message: /module.a.helm_release.x and module.b.helm_release.x/,
      },
    );
    await check({
      "main.tf": call("a") + call("b", "providers = { helm = helm.east }"),
      "app/main.tf": release("x", 'name = "x"'),
    });
  });

  test.each([
    [['namespace = "a"'], ['namespace = "b"']],
    [["namespace = var.c"], ["namespace = var.d"]],
    [[], ["provider = helm.east"]],
    [["count = var.a ? 1 : 0"], ["count = var.a ? 0 : 1"]],
    [["count = var.a ? 1 : 0"], ["count = var.b ? 1 : 0"]],
    [["count = var.c ? 1 : 0"], ["count = var.c ? 0 : 1"]],
  ])("accepts %j beside %j", (first, second) =>
    check(
      SWITCHES +
        variable("c") +
        variable("d") +
        release("a", 'name = "x"', ...first) +
        release("b", 'name = "x"', ...second),
    ),
  );
});

describe("namespace-not-created", () => {
  const check = ruleTester(namespaceNotCreated);

  test("adds create_namespace", () =>
    check('namespace = «"edge"»', { fixed: 'namespace        = "edge"\ncreate_namespace = true' }));

  test.each([
    'namespace = "kube-system"',
    'namespace = "edge"\ncreate_namespace = false',
    'namespace = "edge"\ndepends_on = [module.base]',
  ])("accepts %s", (main) => check(main));

  test.each([
    namespace('"edge"'),
    namespace("var.name") + variable("name"),
    release("first", 'namespace = "edge"', "create_namespace = true"),
    block('resource "kubernetes_manifest" "edge"', 'manifest = { kind = "Namespace" }'),
  ])("accepts a namespace from %s", (other) => check(beside('namespace = "edge"', other)));

  test("looks in the caller", () =>
    check({
      "main.tf": namespace('"edge"') + block('module "app"', 'source = "./app"'),
      "app/main.tf": release("a", 'namespace = "edge"'),
    }));
});

describe("namespace-not-referenced", () => {
  const check = ruleTester(namespaceNotReferenced);

  test("refers to the resource", () =>
    check(beside('namespace = «"edge"»', namespace('"edge"')), {
      fixed: "namespace = kubernetes_namespace.edge.metadata[0].name",
    }));

  test("waits for one that shares a variable", () =>
    check(beside("namespace = «var.name»", namespace("var.name") + variable("name")), {
      titles: ["Add kubernetes_namespace.edge to depends_on"],
    }));

  test("finds a race with another release", () =>
    check(beside('namespace = «"edge"»', release("first", 'namespace = "edge"', "create_namespace = true")), {
      titles: ["Set create_namespace = true"],
    }));

  test("waits for the other release where create_namespace is off on purpose", () =>
    check(
      beside(
        'namespace = «"edge"»\ncreate_namespace = false',
        release("first", 'namespace = "edge"', "create_namespace = true"),
      ),
      { titles: ["Add helm_release.first to depends_on"], message: /Add it to depends_on/ },
    ));

  test("accepts any order that the code gives", async () => {
    await check(beside('namespace = "edge"\ndepends_on = [kubernetes_namespace.edge]', namespace('"edge"')));
    await check(beside("namespace = kubernetes_namespace.edge.id", namespace('"edge"')));
    await check({
      "main.tf":
        namespace('"edge"') +
        block('module "app"', 'source = "./app"', "depends_on = [kubernetes_namespace.edge]"),
      "app/main.tf": release("a", 'namespace = "edge"'),
    });
  });
});

describe("release-timeout-unit", () => {
  const check = ruleTester(releaseTimeoutUnit);

  test.each([
    ['"1h30m"', 5400, "error"],
    ['"600s"', 600, "error"],
    ["900000", 900, "info"],
    ["60000", 60, "info"],
    ["10", 600, "hint"],
  ] as const)("turns %s into %d", (written, seconds, severity) =>
    check(`timeout = «${written}»`, { fixed: `timeout = ${seconds}`, severity }),
  );

  test("changes a default that nothing else reads", () =>
    check(beside("timeout = «var.wait»", variable("wait", 'default = "5m"')), {
      fixed: { "other.tf": variable("wait", "default = 300") },
    }));

  test.each(['"600"', "3600", "36000", "86400", "0", "10\nwait = false"])("accepts %s", (value) =>
    check(`timeout = ${value}`),
  );
});

describe("release-argument-ignored", () => {
  const check = ruleTester(releaseArgumentIgnored);

  test("atomic waits", () =>
    check("atomic = true\n«wait   = false»", { fixed: "atomic = true", safe: true }));
  test("jobs need wait", () =>
    check("wait          = false\n«wait_for_jobs = true»", {
      fixed: "wait          = true\nwait_for_jobs = true",
    }));
  test("reset wins", () =>
    check("reset_values = true\n«reuse_values = true»", { fixed: "reset_values = true" }));
  test("accepts variables", () =>
    check(beside("atomic = true\nwait = var.wait", variable("wait", "default = false"))));
});

describe("crd-in-same-apply", () => {
  const check = ruleTester(crdInSameApply);
  const manifest = (name: string, group: string, kind = "Issuer") =>
    block('resource "kubernetes_manifest" "a"', `${name} = { apiVersion = "${group}/v1", kind = "${kind}" }`);
  const WITH_CRDS = 'chart = "cert-manager"\nset = [{ name = "crds.enabled", value = true }]';

  test("finds a manifest in the chart's group", () =>
    check(beside(WITH_CRDS, manifest("«manifest»", "cert-manager.io")), {
      message: /^Plan will fail on a new cluster/,
    }));

  test("names the module that holds the release", () =>
    check(
      {
        "main.tf": block('module "tls"', 'source = "./tls"') + manifest("«manifest»", "cert-manager.io"),
        "tls/main.tf": release("this", WITH_CRDS),
      },
      { message: /and module\.tls\.helm_release\.this installs/ },
    ));

  test("accepts other groups and kinds, and a chart that installs no CRDs", async () => {
    await check(beside(WITH_CRDS, manifest("manifest", "apps")));
    await check(beside('chart = "argo-cd"', manifest("manifest", "argoproj.io", "Rollout")));
    await check(beside('chart = "cert-manager"', manifest("manifest", "cert-manager.io")));
  });
});
