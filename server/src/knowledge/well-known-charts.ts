/** What a chart does with its default values, for when the chart itself is not at hand. Absent means unknown. */
export interface WellKnownChart {
  /** The groups of the CRDs that it installs. */
  readonly apiGroups?: readonly string[];
  /** The kinds that it installs, where other charts share its group. */
  readonly kinds?: readonly string[];
  /** Where present, it installs its CRDs only if one of these values is true. */
  readonly crdsNeedOneOf?: readonly KeyPath[];
  readonly requiredValues?: readonly RequiredValue[];
  /** The maps whose values its templates put in quotes. */
  readonly quotedMaps?: readonly string[];
  /** Roles and bindings among its ordinary objects. */
  readonly rbac?: ChartObjects;
  /** Roles and bindings that are pre-install hooks, which Helm deletes before it creates them. */
  readonly rbacInHooks?: ChartObjects;
  /** Validating or mutating webhook configurations. */
  readonly webhooks?: ChartObjects;
  /** The container's port on which the webhook listens. */
  readonly webhookPort?: { readonly path: KeyPath; readonly byDefault: number };
  /** The settings of a Service that is a load balancer by default. */
  readonly loadBalancer?: KeyPath;
}

type KeyPath = readonly string[];

export interface RequiredValue {
  readonly path: KeyPath;
  /** The chart versions that require it, as a semver range. Absent where all do. */
  readonly versions?: string;
}

export interface ChartObjects {
  /** Values that are true by default. With any of them false, the chart may make none of the objects. */
  readonly switches: readonly KeyPath[];
}

/** By the chart's name, which is the same in each repository that carries it. */
export function wellKnownChart(name: string | undefined): WellKnownChart | undefined {
  return name !== undefined && Object.hasOwn(CHARTS, name) ? CHARTS[name] : undefined;
}

function unlessOff(...switches: string[]): ChartObjects {
  return { switches: switches.map((name) => name.split(".")) };
}

const RBAC = unlessOff("rbac.create");
const KARPENTER_GROUPS = ["karpenter.sh", "karpenter.k8s.aws"];

/** Read in the charts' templates and CRDs, except for Karpenter's groups. */
const READ_IN_CHARTS: Readonly<Record<string, WellKnownChart>> = {
  "argo-cd": {
    apiGroups: ["argoproj.io"],
    kinds: ["Application", "ApplicationSet", "AppProject"],
    rbac: unlessOff(),
  },
  "argo-rollouts": { quotedMaps: ["podAnnotations", "controller.podAnnotations", "podLabels"] },
  "aws-load-balancer-controller": {
    apiGroups: ["elbv2.k8s.aws"],
    requiredValues: [{ path: ["clusterName"] }],
    rbac: RBAC,
    webhooks: unlessOff(),
  },
  "aws-node-termination-handler": { rbac: RBAC },
  "cert-manager": {
    apiGroups: ["cert-manager.io", "acme.cert-manager.io"],
    crdsNeedOneOf: [["installCRDs"], ["crds", "enabled"]],
    rbac: unlessOff("global.rbac.create"),
    webhooks: unlessOff(),
  },
  "cluster-autoscaler": { rbac: RBAC },
  "external-dns": { rbac: RBAC },
  grafana: { rbac: RBAC },
  "ingress-nginx": {
    quotedMaps: ["controller.service.annotations"],
    rbac: RBAC,
    rbacInHooks: unlessOff(
      "controller.admissionWebhooks.enabled",
      "controller.admissionWebhooks.patch.enabled",
      "controller.admissionWebhooks.patch.rbac.create",
    ),
    webhooks: unlessOff("controller.admissionWebhooks.enabled"),
    webhookPort: { path: ["controller", "admissionWebhooks", "port"], byDefault: 8443 },
    loadBalancer: ["controller", "service"],
  },
  karpenter: {
    apiGroups: KARPENTER_GROUPS,
    requiredValues: [{ path: ["settings", "clusterName"], versions: ">=1.14.1" }],
    rbac: unlessOff(),
  },
  "kube-prometheus-stack": {
    apiGroups: ["monitoring.coreos.com"],
    rbac: unlessOff("global.rbac.create"),
    rbacInHooks: unlessOff(
      "global.rbac.create",
      "prometheusOperator.enabled",
      "prometheusOperator.admissionWebhooks.enabled",
      "prometheusOperator.admissionWebhooks.patch.enabled",
    ),
    webhooks: unlessOff("prometheusOperator.enabled", "prometheusOperator.admissionWebhooks.enabled"),
  },
  "metrics-server": { rbac: RBAC },
  "nginx-ingress": { rbac: RBAC, loadBalancer: ["controller", "service"] },
  prometheus: { rbac: RBAC },
  promtail: { rbac: RBAC },
  reloader: { rbac: unlessOff("reloader.rbac.enabled") },
  traefik: {
    apiGroups: ["traefik.io", "traefik.containo.us"],
    rbac: unlessOff("rbac.enabled"),
    loadBalancer: ["service"],
  },
};

/** Model-written, and not checked against the charts, so these hold only what leads to a hint. */
const API_GROUPS: Readonly<Record<string, readonly string[]>> = {
  "cloudnative-pg": ["postgresql.cnpg.io"],
  "eck-operator": ["elasticsearch.k8s.elastic.co", "kibana.k8s.elastic.co"],
  "external-secrets": ["external-secrets.io", "generators.external-secrets.io"],
  flux2: ["source.toolkit.fluxcd.io", "kustomize.toolkit.fluxcd.io", "helm.toolkit.fluxcd.io"],
  gatekeeper: ["templates.gatekeeper.sh", "config.gatekeeper.sh"],
  "karpenter-crd": KARPENTER_GROUPS,
  keda: ["keda.sh"],
  kyverno: ["kyverno.io"],
  metallb: ["metallb.io"],
  "opentelemetry-operator": ["opentelemetry.io"],
  "prometheus-operator-crds": ["monitoring.coreos.com"],
  "sealed-secrets": ["bitnami.com"],
  "secrets-store-csi-driver": ["secrets-store.csi.x-k8s.io"],
  "strimzi-kafka-operator": ["kafka.strimzi.io"],
  velero: ["velero.io"],
};

const CHARTS: Readonly<Record<string, WellKnownChart>> = {
  ...Object.fromEntries(Object.entries(API_GROUPS).map(([name, apiGroups]) => [name, { apiGroups }])),
  ...READ_IN_CHARTS,
};
