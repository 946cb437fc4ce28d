import type { Release } from "../../../helm/release.js";
import { mayBeSet, nodeAt } from "../../../helm/values/tree.js";
import { OPEN_WEBHOOK_PORTS } from "../../../knowledge/gcp.js";
import { wellKnownChart } from "../../../knowledge/well-known-charts.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { toBool, toText } from "../../../terraform/values/convert.js";
import { knownString } from "../../../terraform/values/inspect.js";
import type { Value } from "../../../terraform/values/value.js";
import { textOf } from "../../../text/source.js";
import { defineRule } from "../../rule.js";
import { clusterOf } from "../cluster.js";
import { isPublished } from "../published-cluster.js";
import { resourcesAround } from "../trace.js";
import { unreadCallsAround } from "../unread-modules.js";
import { addressFrom } from "../wording.js";
import { CLUSTER } from "./address.js";

const example = (firewall: string) => `resource "google_container_cluster" "main" {
  name = "main"

  private_cluster_config {
    enable_private_nodes   = true
    master_ipv4_cidr_block = "172.16.0.0/28"
  }
}
${firewall}
resource "helm_release" "ingress" {
  name       = "ingress"
  repository = "https://kubernetes.github.io/ingress-nginx"
  chart      = "ingress-nginx"
  version    = "4.15.1"
}
`;

export const gkeWebhookFirewall = defineRule({
  id: "gke-webhook-firewall",
  severity: "hint",
  docs: {
    what: "Finds admission webhooks on a private GKE cluster whose port no firewall rule in the code opens.",
    why: `With private nodes, the control plane reaches pods on ports ${OPEN_WEBHOOK_PORTS.join(" and ")} only. The webhook of ingress-nginx listens on 8443, so the release installs, and each later Ingress fails with "failed calling webhook".

The rule may be made outside this code, and newer clusters may need none, so this is a hint.`,
    bad: example(""),
    good: example(`
resource "google_compute_firewall" "webhook" {
  name          = "webhook"
  network       = "default"
  source_ranges = ["172.16.0.0/28"]

  allow {
    protocol = "tcp"
    ports    = ["8443"]
  }
}
`),
  },
  *checkRelease(release) {
    const port = webhookPortOf(release);
    if (port === undefined || OPEN_WEBHOOK_PORTS.includes(port)) return;
    const cluster = privateClusterOf(release);
    if (!cluster || mayBeOpened(release.resource.instance, port)) return;
    yield {
      at: release.resource.argument("chart")?.site ?? release.header,
      message: `New objects can fail with "failed calling webhook" unless port ${port} is opened outside this code: ${cluster.address} has private nodes, and the chart's webhook listens there. ${cluster.remedy}.`,
    };
  },
});

function webhookPortOf({ chart, values }: Release): number | undefined {
  const { webhooks, webhookPort } = (chart.source?.kind !== "local" && wellKnownChart(chart.name)) || {};
  if (!webhooks || !webhookPort) return undefined;
  const valueAt = (path: readonly string[], byDefault: unknown) => {
    const node = nodeAt(values, path);
    if (!node) return mayBeSet(values, path) ? undefined : byDefault;
    return node.kind === "scalar" ? node.value : undefined;
  };
  if (!webhooks.switches.every((path) => valueAt(path, true) === true)) return undefined;
  return Number(valueAt(webhookPort.path, webhookPort.byDefault)) || undefined;
}

function privateClusterOf(release: Release): { address: string; remedy: string } | undefined {
  const cluster = clusterOf(release, CLUSTER);
  const flag = cluster?.read(["private_cluster_config", 0, "enable_private_nodes"]);
  if (!cluster || !flag || !toBool(flag)) return undefined;
  const remedy = isPublished(cluster)
    ? "Set add_master_webhook_firewall_rules = true in that call"
    : "Allow it from master_ipv4_cidr_block with a google_compute_firewall";
  return { address: addressFrom(release, cluster), remedy };
}

function mayBeOpened(instance: ModuleInstance, port: number): boolean {
  const unreadCalls = unreadCallsAround(instance, ({ file, block }) =>
    /firewall|gress_rules/i.test(textOf(file.span(block))),
  );
  return (
    unreadCalls.length > 0 ||
    ["google_compute_network_firewall_policy_rule", "google_compute_firewall_policy_rule"].some(
      (type) => resourcesAround(instance, type).length > 0,
    ) ||
    resourcesAround(instance, "google_compute_firewall").some((rule) => mayAllow(rule, port))
  );
}

function mayAllow(rule: ResourceInstance, port: number): boolean {
  if (rule.presence === "off" || knownString(rule.argument("direction")?.value) === "EGRESS") return false;
  return rule.nested("allow").some(({ object: { members } }) => {
    const ports = members.get("ports")?.value;
    if (/^(icmp|udp)$/i.test(knownString(members.get("protocol")?.value) ?? "")) return false;
    if (ports?.kind !== "list" || ports.rest?.length || ports.items.length === 0) return true;
    return ports.items.some((range) => mayHold(range, port));
  });
}

/** For a port, or a range such as "8000-9000". */
function mayHold(range: Value, port: number): boolean {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(toText(range)?.chars ?? "") ?? [];
  return first === undefined || (Number(first) <= port && port <= Number(last));
}
