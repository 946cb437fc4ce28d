import { test } from "vitest";
import { aksExample } from "../../../server/src/rules/cloud/azure/example.js";
import { cloudAnnotationPrefix } from "../../../server/src/rules/cloud/cloud-annotation-prefix.js";
import { ruleTester } from "../../support/rule-tester.js";
import { change, yamlValues } from "./fixtures.js";

const check = ruleTester(cloudAnnotationPrefix);
const annotated = (...keys: string[]) =>
  yamlValues(`service:\n  annotations:\n${keys.map((key) => `    ${key}: a`).join("\n")}`);
const RIGHT = "service.beta.kubernetes.io/aws-load-balancer-name";

test.each(["service.kubernetes.io", "service.alpha.kubernetes.io", "services.beta.k8s.io"])(
  "mends %s",
  (prefix) => check(annotated(`«${prefix}/aws-load-balancer-name»`), { fixed: annotated(RIGHT) }),
);

test("keeps the dots of a set name escaped", () =>
  check(
    String.raw`set = [{ name = "service.annotations.«service\\.kubernetes\\.io/aws-load-balancer-name»", value = "a" }]`,
    { values: { service: { annotations: { [RIGHT]: "a" } } } },
  ));

test.each([
  [[RIGHT]],
  [[RIGHT, "service.kubernetes.io/aws-load-balancer-name"]],
  [[`annotations.${RIGHT}`]],
  [["example.com/aws-load-balancer-name"]],
  [["service.kubernetes.io/aws-something-new"]],
])("accepts %j", (keys) => check(annotated(...keys)));

test("leaves the group of a static address to the rule that explains it", () =>
  check(
    change(
      aksExample(),
      "service.beta.kubernetes.io/azure-load-balancer-resource",
      "service.kubernetes.io/azure-load-balancer-resource",
    ),
  ));

test("is info for a resource group that no address is shown to need", () =>
  check(annotated("«service.kubernetes.io/azure-load-balancer-resource-group»"), { severity: "info" }));
