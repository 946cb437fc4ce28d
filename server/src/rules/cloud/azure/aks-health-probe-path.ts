import { compareVersions, isVersion, satisfies } from "../../../charts/version.js";
import { setValue } from "../../../helm/edit/value.js";
import type { Release } from "../../../helm/release.js";
import type { ValuesPath } from "../../../helm/values/node.js";
import { mayBeSet, nodeAt, walk } from "../../../helm/values/tree.js";
import { HEALTH_PROBE_ANNOTATION } from "../../../knowledge/azure.js";
import { defineRule } from "../../rule.js";
import { isSurelyAbsent } from "../absence.js";
import { cloudShownBy } from "../clouds.js";
import { clusterOf } from "../cluster.js";
import { settledString } from "../same-name.js";
import { staticServices } from "../static-service.js";
import { CLUSTER } from "./identity.js";
import { addressSourceOf } from "./public-ip.js";

const SERVICE = ["controller", "service"];
const INTERNAL = [...SERVICE, "internal"];

/** The annotation however it is escaped, and those that set or drop one port's probe. */
const MENTION = /probe-?request-?path|health-probe_|no_probe_rule/i;

const example = (annotation: string) => `repository = "https://kubernetes.github.io/ingress-nginx"
chart      = "ingress-nginx"
version    = "4.15.1"

values = [<<-YAML
  controller:
    service:
      annotations:
        service.beta.kubernetes.io/azure-dns-label-name: shop${annotation}
YAML
]`;

export const aksHealthProbePath = defineRule({
  id: "aks-health-probe-path",
  severity: "warning",
  docs: {
    what: "Finds ingress-nginx on AKS without the path that Azure's health probe must ask for.",
    why: `From Kubernetes 1.24, Azure probes a port whose \`appProtocol\` is HTTP with a request for \`/\`. The chart sets \`appProtocol\` from version 4.0.1, and nginx answers \`/\` with 404. The apply succeeds, the load balancer takes every node for unhealthy, and no traffic arrives.

Nothing is reported with \`externalTrafficPolicy: Local\`, \`appProtocol: false\` or a probe annotation for a port. Setting the probe's protocol to \`tcp\` for the whole Service does not help, because \`appProtocol\` outranks it.`,
    bad: example(""),
    good: example(`\n        ${HEALTH_PROBE_ANNOTATION}: /healthz`),
  },
  *checkRelease(release) {
    if (release.chart.name !== "ingress-nginx" || release.chart.source?.kind === "local") return;
    if (cloudShownBy(release) !== "azure" || predatesHttpProbes(release)) return;
    const isCertain = showsAks(release);
    for (const service of probedServices(release)) {
      const annotations = [...service, "annotations"];
      const path = [...annotations, HEALTH_PROBE_ANNOTATION];
      const other = service === INTERNAL ? [...SERVICE, "annotations"] : INTERNAL;
      if (!isSurelyAbsent(release, path, MENTION, [other])) continue;
      const written = nodeAt(release.values, annotations);
      const beside = written?.kind === "map" ? [...written.members.values()].at(-1)?.node : undefined;
      yield {
        at: release.resource.argument("chart")?.site ?? release.header,
        severity: isCertain ? "warning" : "hint",
        message: `${isCertain ? "No" : "On AKS, no"} traffic reaches the ${service === INTERNAL ? "internal " : ""}Service unless an Ingress answers "/" for any host: Azure's health probe asks for that path, and ingress-nginx returns 404. Set the azure-load-balancer-health-probe-request-path annotation to "/healthz".`,
        fixes: [
          {
            title: `Probe /healthz${service === INTERNAL ? " on the internal Service" : ""}`,
            safe: false,
            preferred: isCertain,
            edits: setValue(release, path, { expression: '"/healthz"' }, { beside }),
          },
        ],
      };
    }
  },
});

/** The chart's load balancers that Azure is sure to probe over HTTP. */
function probedServices({ values }: Release): ValuesPath[] {
  const is = (path: ValuesPath, expected: string, isDefault: boolean) => {
    const node = nodeAt(values, path);
    if (!node) return isDefault && !mayBeSet(values, path);
    return node.kind === "scalar" && (node.value === "" ? isDefault : String(node.value) === expected);
  };
  const isProbed = (service: ValuesPath) =>
    is([...service, "externalTrafficPolicy"], "Cluster", true) &&
    [SERVICE, service].every(
      (at) =>
        is([...at, "enabled"], "true", true) &&
        is([...at, "type"], "LoadBalancer", true) &&
        is([...at, "appProtocol"], "true", true),
    );
  const annotations = nodeAt(values, [...INTERNAL, "annotations"]);
  const hasInternal =
    is([...INTERNAL, "enabled"], "true", false) &&
    annotations?.kind === "map" &&
    annotations.members.size > 0;
  const hasExternal = is([...SERVICE, "external", "enabled"], "true", true);
  return [...(hasExternal ? [SERVICE] : []), ...(hasInternal ? [INTERNAL] : [])].filter(isProbed);
}

function predatesHttpProbes(release: Release): boolean {
  const { version } = release.chart;
  const kubernetes = settledString(clusterOf(release, CLUSTER)?.argument("kubernetes_version")?.value);
  const isOldChart = !!version && firstMajorIn(version) < 4 && !satisfies("4.0.1", version);
  return isOldChart || (!!kubernetes && isVersion(kubernetes) && compareVersions(kubernetes, "1.24.0") < 0);
}

function firstMajorIn(constraint: string): number {
  return Number(/\d+/.exec(constraint)?.[0]);
}

/** Azure resources alone, such as a DNS zone, can belong to a cluster anywhere. */
function showsAks(release: Release): boolean {
  return (
    !!clusterOf(release, CLUSTER) ||
    staticServices(release).some((service) => addressSourceOf(release, service).kind === "public-ip") ||
    Array.from(walk(release.values)).some(({ path }) => path.join(".").includes("kubernetes.io/azure-"))
  );
}
