export interface Flag {
  /** The long name, without dashes. */
  readonly name: string;
  /** "true" for a switch that is given bare. */
  readonly value: string;
}

/** Flags with a value, and the `helm_release` argument that takes it as a string. */
export const STRING_ARGUMENTS: ReadonlyMap<string, string> = new Map([
  ["version", "version"],
  ["namespace", "namespace"],
  ["description", "description"],
  ["username", "repository_username"],
  ["password", "repository_password"],
  ["ca-file", "repository_ca_file"],
  ["cert-file", "repository_cert_file"],
  ["key-file", "repository_key_file"],
  ["keyring", "keyring"],
]);

/** Switches whose argument has the same name, and those that Helm spells otherwise. */
export const SWITCH_ARGUMENTS: ReadonlyMap<string, string> = new Map([
  ...`create-namespace wait wait-for-jobs atomic cleanup-on-fail dependency-update devel skip-crds verify replace
    reset-values reuse-values render-subchart-notes disable-openapi-validation pass-credentials`
    .split(/\s+/)
    .map((name) => [name, name.replaceAll("-", "_")] as const),
  ["rollback-on-failure", "atomic"],
  ["force", "force_update"],
  ["force-replace", "force_update"],
  ["no-hooks", "disable_webhooks"],
]);

/** In the order in which Helm applies them, wherever they stand. */
export const VALUE_FLAGS = ["values", "set-json", "set", "set-string", "set-file", "set-literal"];

const TAKES_VALUE = new Set([
  ...STRING_ARGUMENTS.keys(),
  ...VALUE_FLAGS,
  ...`repo timeout history-max name name-template output labels post-renderer post-renderer-args kubeconfig
    kube-context kube-apiserver kube-as-user kube-as-group kube-ca-file kube-token kube-tls-server-name
    registry-config repository-cache repository-config burst-limit qps`.split(/\s+/),
]);

const SHORT_NAMES = new Map(
  Object.entries({ n: "namespace", f: "values", i: "install", g: "generate-name", o: "output", l: "labels" }),
);

/** Reads the words after `helm` as Helm's flag parser does. */
export function readFlags(words: readonly string[]): { positionals: string[]; flags: Flag[] } {
  const positionals: string[] = [];
  const flags: Flag[] = [];
  const pending = words.toReversed();
  for (let word = pending.pop(); word !== undefined; word = pending.pop()) {
    const [, long, attached] = /^--([\w-]+)(?:=(.*))?$/s.exec(word) ?? [];
    const [, short, rest] = /^-([A-Za-z])=?(.+)?$/s.exec(word) ?? [];
    const name = long ?? (short && (SHORT_NAMES.get(short) ?? short));
    if (!name) positionals.push(word);
    else if (TAKES_VALUE.has(name)) flags.push({ name, value: attached ?? rest ?? pending.pop() ?? "" });
    else {
      flags.push({ name, value: attached ?? "true" });
      if (rest) pending.push(`-${rest}`);
    }
  }
  return { positionals, flags };
}

/** Whole seconds of a Go duration such as `5m30s`. Helm 2 took a bare number. */
export function secondsOf(duration: string): number | undefined {
  if (/^\d{1,9}$/.test(duration)) return Number(duration);
  if (!/^(\d{1,9}(\.\d+)?[hms])+$/.test(duration)) return undefined;
  const parts = [...duration.matchAll(/([\d.]+)([hms])/g)];
  return Math.ceil(
    parts.reduce((sum, [, count, unit = "s"]) => sum + Number(count) * 60 ** "smh".indexOf(unit), 0),
  );
}
