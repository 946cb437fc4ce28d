/** The arguments of `helm_release`, from the schemas of providers 2.17 and 3.1. Texts are Markdown. */
export interface ReleaseArgument {
  readonly does: string;
  readonly default?: string;
  readonly trap?: string;
}

const OFF = "`false`";

export const RELEASE_ARGUMENTS: ReadonlyMap<string, ReleaseArgument> = new Map(
  Object.entries<ReleaseArgument>({
    name: {
      does: "The release's name in its namespace. Required.",
      trap: "At most 53 lower-case letters, digits, hyphens and dots. The characters are checked only at apply, and a new name replaces the release.",
    },
    chart: {
      does: "The chart's name in `repository`, a local path, an archive URL or an `oci://` reference. Required.",
      trap: "It is tried as a path first, from Terraform's working directory, so a folder of that name hides the remote chart. Start a local path with `${path.module}`.",
    },
    repository: {
      does: "The URL of the chart repository, or `oci://HOST/PATH` for a registry.",
      trap: "A bare name such as `stable` works only on machines that ran `helm repo add`.",
    },
    version: {
      does: "The chart's version, which is not the application's.",
      default: "the newest stable one on the day of the install",
      trap: "Provider 3 takes only an exact version, and upgrades an unpinned release at its next edit. There is no version `latest`.",
    },
    namespace: {
      does: "The namespace to install into.",
      default: "`HELM_NAMESPACE`, or else `default`",
      trap: "It must exist first: refer to the resource that creates it, or set `create_namespace`. A change replaces the release.",
    },
    create_namespace: {
      does: "Creates the namespace if it is missing.",
      default: OFF,
      trap: "The namespace gets none of your labels, and stays after `destroy`.",
    },
    values: {
      does: "A list of YAML texts, merged in order. Every `set` entry overrides them.",
      trap: "Each item is text, so a file needs `file()`. Maps merge but lists replace, only the first document of a text counts, and `yes`, `no`, `on` and `off` are booleans.",
    },
    set: {
      does: "Sets single values, as `helm --set` does. Blocks in provider 2, and one list in provider 3.",
      trap: 'A dot inside a key needs `\\\\.`, and a comma in a value `\\\\,`. Whole numbers, `true`, `false` and `null` stop being strings unless `type = "string"`.',
    },
    set_list: {
      does: "Sets a value to a list. It overrides `set`.",
      trap: "The items are joined with commas and parsed again, so a comma splits an item and `[]` gives one empty string.",
    },
    set_sensitive: {
      does: "As `set`, but hidden in plans. It overrides `set` and `set_list`.",
      trap: "The value is still stored in the state. A name with an escaped dot or an index is not masked in `metadata`, and a parse error prints the secret.",
    },
    set_wo: {
      does: "As `set`, but never stored in the plan or state. Needs provider 3 and Terraform 1.11.",
      trap: "Without `set_wo_revision` it is ignored. An update that does not raise the revision drops these values from the release.",
    },
    set_wo_revision: {
      does: "A number, 1 or more, whose change makes the provider send `set_wo`.",
      trap: "Raise it with every change to the release.",
    },
    wait: {
      does: "Waits until workloads are ready, claims are bound and each LoadBalancer Service has an address.",
      default: "`true`",
      trap: "`false` hides a broken release and mends nothing. Hooks are awaited either way, and `atomic` turns waiting back on.",
    },
    wait_for_jobs: {
      does: "Waits for Jobs to complete too.",
      default: OFF,
      trap: "It does nothing with `wait = false`.",
    },
    timeout: {
      does: "How many seconds to wait for readiness, and for each hook.",
      default: "`300`",
      trap: 'Seconds, not `"5m"` and not milliseconds. A timeout mostly means that something never gets ready, so a longer one rarely helps.',
    },
    timeouts: {
      does: "Limits on Terraform's own create, read, update and delete. From provider 3.1.",
      default: "20 minutes each",
      trap: "They do not change Helm's `timeout`.",
    },
    atomic: {
      does: "Uninstalls a failed install, and rolls a failed upgrade back.",
      default: OFF,
      trap: "It waits despite `wait = false`, and removes the pods that would show what failed.",
    },
    cleanup_on_fail: { does: "Deletes the objects that a failed upgrade had newly created.", default: OFF },
    dependency_update: {
      does: "Fetches a local chart's missing dependencies before installing.",
      default: OFF,
    },
    description: { does: "Text for the release's history." },
    devel: {
      does: "Counts prereleases when choosing the newest chart.",
      default: OFF,
      trap: "It is ignored when `version` is set.",
    },
    disable_crd_hooks: {
      does: "Meant to skip Helm 2's CRD hooks, which Helm 3 does not have.",
      default: OFF,
      trap: "To leave CRDs out, use `skip_crds`.",
    },
    disable_openapi_validation: {
      does: "Skips checking manifests against the cluster's OpenAPI schema.",
      default: OFF,
    },
    disable_webhooks: {
      does: "Skips the chart's Helm hooks.",
      default: OFF,
      trap: "Despite the name it is `--no-hooks`, and has nothing to do with admission webhooks.",
    },
    force_update: {
      does: "Replaces objects instead of patching them.",
      default: OFF,
      trap: "Replacing fails on immutable fields.",
    },
    keyring: { does: "The public keys that `verify` checks against.", default: "`~/.gnupg/pubring.gpg`" },
    lint: {
      does: "Runs Helm's linter during plan, which also shows errors in values before apply.",
      default: OFF,
    },
    max_history: {
      does: "How many revisions to keep.",
      default: "`0`, which keeps all",
      trap: "Each revision is a Secret in the cluster.",
    },
    pass_credentials: {
      does: "Sends the repository's login to every host that its index names.",
      default: OFF,
      trap: "Those hosts learn the password.",
    },
    postrender: {
      does: "A program that rewrites the manifests before they are applied. A block in provider 2, and an object in provider 3.",
      trap: "It must exist on every machine that applies, and it does not see hooks.",
    },
    recreate_pods: {
      does: "Deletes the release's pods at each upgrade.",
      default: OFF,
      trap: "They go all at once, without a rolling update.",
    },
    render_subchart_notes: { does: "Includes the subcharts' notes in the release's.", default: "`true`" },
    replace: {
      does: "Reuses the name of a failed or deleted release that is still in the history.",
      default: OFF,
      trap: "It does not adopt a running release: import that, or use `upgrade_install`.",
    },
    repository_ca_file: { does: "A file of CA certificates to trust for the repository." },
    repository_cert_file: { does: "A client certificate file for the repository." },
    repository_key_file: { does: "The key file of `repository_cert_file`." },
    repository_username: { does: "The user name for the repository or registry." },
    repository_password: {
      does: "The password for the repository or registry.",
      trap: "It is stored in the state, and a short-lived token makes every plan show a change.",
    },
    reset_values: {
      does: "Starts each upgrade from the chart's defaults.",
      default: OFF,
      trap: "It cancels `reuse_values`.",
    },
    reuse_values: {
      does: "Starts each upgrade from the previous release's values.",
      default: OFF,
      trap: "A value removed from the code stays in force, and a newer chart's defaults are missed.",
    },
    skip_crds: {
      does: "Leaves out the chart's `crds/` folder.",
      default: OFF,
      trap: "Helm never upgrades those CRDs either way. CRDs among the templates are not affected.",
    },
    take_ownership: {
      does: "Adopts existing objects that Helm does not own. From provider 3.1.",
      default: OFF,
    },
    upgrade_install: {
      does: "Upgrades a release of this name that is not in the state, instead of failing. Provider 3.0 lacks it.",
      default: OFF,
      trap: "It takes over whatever has that name.",
    },
    verify: {
      does: "Checks the chart's signature against `keyring`.",
      default: OFF,
      trap: "Most charts are not signed, and then it fails.",
    },
  }),
);
