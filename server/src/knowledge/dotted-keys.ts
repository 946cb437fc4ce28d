/** Where charts keep keys that hold dots. Taken from the values files of widely used charts. */

/** Names of maps that usually go to Kubernetes as annotations, labels or a selector. */
export function isMetadataMap(name: string): boolean {
  return /^(annotations|labels|nodeSelector)$|[a-z](Annotations|Labels|NodeSelector)$|^annotations[A-Z]+$|_(annotations|labels)$/.test(
    name,
  );
}

/** Those of them that almost no chart nests any further. */
export function isFlatMetadataMap(name: string, parent: string | undefined): boolean {
  if (/^(nodeSelector|matchLabels|(pod|common|service|serviceAccount)(Annotations|Labels))$/.test(name))
    return true;
  return (
    /^(annotations|labels)$/.test(name) &&
    /^(service|serviceAccount|ingress|metadata|internal)$/.test(parent ?? "")
  );
}

/** Other maps whose keys can be qualified names, such as `nvidia.com/gpu`. */
export const QUALIFIED_NAME_MAPS = new Set(["limits", "requests", "hard", "parameters", "selector", "tags"]);

/** Some charts group annotations and labels by kind or component, as in `annotations.service`. */
export const METADATA_GROUPS = new Set(
  `agent all api client common configmap controller cronjob daemonset default deployment global ingress job manager
  master node operator pod pods pvc secret server service serviceaccount statefulset web webhook worker
  matchlabels matchexpressions`.split(/\s+/),
);

export const TOP_LEVEL_DOMAINS = new Set(
  "ai app aws cloud co com de dev eu fr gov info io it me net nl org run sh tech uk us xyz zone".split(" "),
);

export const FILE_EXTENSIONS = new Set(
  "cfg cnf conf csv ini json lua properties toml tmpl txt xml yaml yml".split(" "),
);

/** Keys that are file names in well-known charts, and ordinary paths in none. */
export const FILE_NAME_KEYS = new Set([
  "alerting_rules.yml",
  "alertmanager.yml",
  "contactpoints.yaml",
  "dashboardproviders.yaml",
  "datasources.yaml",
  "elasticsearch.yml",
  "filebeat.yml",
  "grafana.ini",
  "kibana.yml",
  "logstash.yml",
  "metricbeat.yml",
  "notifiers.yaml",
  "opensearch.yml",
  "opensearch_dashboards.yml",
  "policy.csv",
  "prometheus.yml",
  "recording_rules.yml",
]);

/** By chart, the maps that become a ConfigMap or Secret key for key. */
export const FLAT_MAPS: Readonly<Record<string, readonly string[]>> = {
  "argo-cd": [
    "configs.cm",
    "configs.params",
    "configs.rbac",
    "configs.secret.extra",
    "server.config",
    "server.rbacConfig",
  ],
};
