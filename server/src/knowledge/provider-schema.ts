/**
 * What differs between versions of the Helm provider. The parts and their keys are those of
 * `terraform providers schema` for 2.17 and 3.1; the versions are from the provider's tags.
 */
export type Owner = "helm_release" | "helm_template" | "provider";

/** Nested settings: blocks in provider 2, and an argument in provider 3. */
export interface Part {
  readonly argument: string;
  /** Undefined for a part that provider 2 does not have. */
  readonly block: string | undefined;
  readonly shape: "list" | "object";
  readonly required: readonly string[];
  readonly optional: readonly string[];
  readonly parts: readonly Part[];
}

function part(name: string, shape: Part["shape"], required: string[], optional: string[] = []): Part {
  return { argument: name, block: name, shape, required, optional, parts: [] };
}

const EXEC = part("exec", "object", ["api_version", "command"], ["args", "env"]);

export const KUBERNETES: Part = {
  ...part("kubernetes", "object", []),
  optional: [
    "host",
    "username",
    "password",
    "insecure",
    "tls_server_name",
    "client_certificate",
    "client_key",
    "cluster_ca_certificate",
    "config_path",
    "config_paths",
    "config_context",
    "config_context_auth_info",
    "config_context_cluster",
    "token",
    "proxy_url",
  ],
  parts: [EXEC],
};

const VALUES_PARTS: readonly Part[] = [
  part("set", "list", ["name"], ["value", "type"]),
  part("set_list", "list", ["name", "value"]),
  part("set_sensitive", "list", ["name", "value"], ["type"]),
  { ...part("set_wo", "list", ["name", "value"], ["type"]), block: undefined },
  part("postrender", "object", ["binary_path"], ["args"]),
];

const timeouts = (...keys: string[]): Part => ({ ...part("timeouts", "object", [], keys), block: undefined });

export const PARTS: Readonly<Record<Owner, readonly Part[]>> = {
  helm_release: [...VALUES_PARTS, timeouts("create", "read", "update", "delete")],
  helm_template: [...VALUES_PARTS, timeouts("read")],
  provider: [
    KUBERNETES,
    part("experiments", "object", [], ["manifest"]),
    { ...part("registries", "list", ["url", "username", "password"]), block: "registry" },
  ],
};

/** People also write blocks for what only provider 3 has, such as `set_wo`. */
export function blockTypeOf({ block, argument }: Part): string {
  return block ?? argument;
}

export function keysOf({ required, optional, parts }: Part): string[] {
  return [...required, ...optional, ...parts.map(({ argument }) => argument)];
}

export interface Addition {
  readonly since: string;
  /** Later versions that lack it all the same. */
  readonly gap?: { readonly from: string; readonly until: string };
}

/** By owner and path, as in `provider.kubernetes.proxy_url`. */
export const ADDITIONS: ReadonlyMap<string, Addition> = new Map(
  Object.entries<Addition>({
    "helm_release.atomic": { since: "1.0" },
    "helm_release.postrender": { since: "1.1" },
    "helm_release.create_namespace": { since: "1.2" },
    "helm_release.set.type": { since: "1.2" },
    "helm_release.lint": { since: "1.2.2" },
    "helm_release.wait_for_jobs": { since: "2.1.2" },
    "helm_release.pass_credentials": { since: "2.6" },
    "helm_release.postrender.args": { since: "2.6" },
    "helm_release.set_list": { since: "2.10" },
    "helm_release.upgrade_install": { since: "2.15", gap: { from: "3.0", until: "3.1" } },
    "helm_release.set_wo": { since: "3.0" },
    "helm_release.set_wo_revision": { since: "3.0" },
    "helm_release.take_ownership": { since: "3.1" },
    "helm_release.timeouts": { since: "3.1" },
    helm_template: { since: "2.2" },
    "helm_template.set_list": { since: "2.10" },
    "helm_template.postrender.args": { since: "3.0" },
    "helm_template.set_wo": { since: "3.1" },
    "helm_template.timeouts": { since: "3.1" },
    "provider.helm_driver": { since: "1.0" },
    "provider.kubernetes.exec": { since: "1.0" },
    "provider.kubernetes.config_paths": { since: "2.0" },
    "provider.experiments": { since: "2.1" },
    "provider.kubernetes.proxy_url": { since: "2.6" },
    "provider.registry": { since: "2.8" },
    "provider.burst_limit": { since: "2.9" },
    "provider.kubernetes.tls_server_name": { since: "2.11" },
    "provider.qps": { since: "3.1" },
  }),
);

export interface Removal {
  /** The first major without it. */
  readonly major: number;
  /** What to do now, as whole sentences. */
  readonly instead: string;
}

const TILLER: Removal = { major: 1, instead: "Helm 3 has no Tiller, so delete it." };
const HELM_HOME: Removal = {
  major: 1,
  instead: "Helm 3 has no home folder: delete it, or set repository_config_path and repository_cache.",
};
const SET_STRING = 'Use set with type = "string".';

/** By owner and path, like `ADDITIONS`. */
export const REMOVALS: ReadonlyMap<string, Removal> = new Map(
  Object.entries<Removal>({
    "helm_release.reuse": { major: 1, instead: "Use replace to take the name of a deleted release." },
    "helm_release.set_string": { major: 2, instead: SET_STRING },
    "helm_template.set_string": { major: 3, instead: SET_STRING },
    helm_repository: { major: 2, instead: "Put the URL in each release's repository argument." },
    "provider.install_tiller": TILLER,
    "provider.tiller_image": TILLER,
    "provider.service_account": TILLER,
    "provider.automount_service_account_token": TILLER,
    "provider.override": TILLER,
    "provider.connection_timeout": TILLER,
    "provider.enable_tls": TILLER,
    "provider.ca_certificate": TILLER,
    "provider.client_certificate": {
      major: 1,
      instead: "It was for Tiller: delete it, or move it into kubernetes if it is for the cluster.",
    },
    "provider.client_key": {
      major: 1,
      instead: "It was for Tiller: delete it, or move it into kubernetes if it is for the cluster.",
    },
    "provider.namespace": {
      major: 1,
      instead: "It was Tiller's namespace, so delete it. Each release has a namespace argument.",
    },
    "provider.max_history": { major: 1, instead: "Set max_history on each release instead." },
    "provider.home": HELM_HOME,
    "provider.init_helm_home": HELM_HOME,
    "provider.plugins_disable": { major: 1, instead: "Delete it: nothing replaces it." },
    "provider.kubernetes.in_cluster": {
      major: 1,
      instead: "Delete it: with no other settings, the provider uses the pod's service account.",
    },
    "provider.kubernetes.load_config_file": {
      major: 2,
      instead: "Delete it: a kubeconfig is now read only where config_path names one.",
    },
  }),
);

/** The Kubernetes client dropped this credential API in 1.24, which the provider has from 2.6. */
export const REMOVED_EXEC_API = { version: "client.authentication.k8s.io/v1alpha1", since: "2.6" };
