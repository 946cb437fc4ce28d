import { providerConfigurationOf } from "../../../helm/provider-configuration.js";
import type { Release } from "../../../helm/release.js";
import { nodeAt, walk } from "../../../helm/values/tree.js";
import { BALANCER_ANNOTATION_PREFIX, CONTROLLER_CHART } from "../../../knowledge/aws.js";
import { wellKnownChart } from "../../../knowledge/well-known-charts.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import { dependsOn, type ResourceInstance } from "../../../terraform/modules/resource.js";
import { knownString } from "../../../terraform/values/inspect.js";
import { defineRule } from "../../rule.js";
import { notAwaited } from "../ordering.js";
import { unquoted } from "../setting.js";
import { isLoadBalancer } from "../static-service.js";
import { resourcesAround } from "../trace.js";

const example = (order: string) => `resource "helm_release" "controller" {
  name       = "controller"
  repository = "https://aws.github.io/eks-charts"
  chart      = "${CONTROLLER_CHART}"
  version    = "1.13.4"

  set = [{ name = "clusterName", value = "main" }]
}

resource "helm_release" "app" {
  name  = "app"
  chart = "oci://registry.example.com/app:1.2.3"

  set = [{ name = "service.type", value = "LoadBalancer" }]${order}
}
`;

export const eksControllerNotAwaited = defineRule({
  id: "eks-controller-not-awaited",
  severity: "hint",
  docs: {
    what: "Finds releases with a load balancer that Terraform may install before or beside the AWS Load Balancer Controller.",
    why: `The controller's webhook sees each new Service, and refuses it while the controller's pods are starting. A Service that comes even earlier can get its load balancer from the older cloud provider, or none. Nothing in a release refers to the controller, so only \`depends_on\` orders the two.

It matters only on a first apply, and often passes by luck, so this is a hint.`,
    bad: example(""),
    good: example("\n\n  depends_on = [helm_release.controller]"),
  },
  *checkRelease(release) {
    const { resource } = release;
    const all = controllersAround(resource.instance);
    if (all.length === 0 || all.includes(resource) || resource.presence === "off") return;
    const provider = providerConfigurationOf(resource)?.declaration;
    const controllers = all.filter((each) => providerConfigurationOf(each)?.declaration === provider);
    const [controller] = controllers;
    if (!controller || !hasLoadBalancer(release)) return;
    if (controllers.some((each) => dependsOn(resource, each) || dependsOn(each, resource))) return;
    const consequence =
      'The first apply can fail with "failed calling webhook", or give the Service another kind of load balancer';
    yield { at: release.header, ...notAwaited(release, controller, consequence) };
  },
});

/** Each of a root's releases asks. */
const controllersByRoot = new WeakMap<ModuleInstance, readonly ResourceInstance[]>();

function controllersAround({ root }: ModuleInstance): readonly ResourceInstance[] {
  const controllers =
    controllersByRoot.get(root) ??
    resourcesAround(root, "helm_release").filter(
      (each) =>
        each.presence !== "off" && knownString(each.argument("chart")?.value)?.endsWith(CONTROLLER_CHART),
    );
  controllersByRoot.set(root, controllers);
  return controllers;
}

function hasLoadBalancer({ values, chart }: Release): boolean {
  const shown = Array.from(walk(values)).flatMap(({ path, node }) => {
    if (unquoted(String(path.at(-1))).startsWith(BALANCER_ANNOTATION_PREFIX)) return [path.slice(0, -2)];
    return node.kind === "scalar" && node.value === "LoadBalancer" ? [path.slice(0, -1)] : [];
  });
  const byDefault = chart.source?.kind === "local" ? undefined : wellKnownChart(chart.name)?.loadBalancer;
  return [...shown, ...(byDefault ? [byDefault] : [])].some(
    (path) => isLoadBalancer(values, path) && nodeAt(values, [...path, "type"])?.kind !== "unknown",
  );
}
