import { CHECK_CODE, type Signature, VALIDATE } from "./signature.js";

const VERSION = "terraform version";
const STAY_ON_2 =
  'To stay on provider 2, pin `version = "~> 2.17"` in `required_providers` and run `terraform init -upgrade`.';
const GO_TO_3 =
  'Or upgrade to provider 3: set `version = "~> 3.0"` in `required_providers` and run `terraform init -upgrade`.';
const MISMATCH = ["provider-syntax", "provider-constraint"];
const REMOVED = ["provider-leftover"];

/** The code and the installed Helm provider disagree. */
export const PROVIDER_ERRORS: readonly Signature[] = [
  {
    id: "block-under-provider-3",
    title: "Provider 2 syntax under provider 3",
    match: [
      /Blocks of type "(?<block>set|set_list|set_sensitive|postrender|kubernetes|experiments|registry)" are not expected/,
    ],
    cause:
      "The code has a `{{block}}` block, which is Helm provider 2 syntax, and provider 3 is installed. It has no blocks.",
    fix: `Run \`tfhelm migrate\`, or write arguments with an equals sign: a list for \`set = [{ name = ..., value = ... }]\` and \`registries = [{ ... }]\`, an object for \`kubernetes = { ... }\`, and a \`for\` expression in place of \`dynamic\`. ${STAY_ON_2}`,
    confirm: VERSION,
    rules: MISMATCH,
  },
  {
    id: "block-cut-short",
    title: "Provider 2 syntax under provider 3",
    match: [/Unsupported block type/],
    code: /\d: (?:dynamic ")?(?<block>set|set_list|set_sensitive|postrender|kubernetes|experiments|registry)"? ?\{/,
    cause: "The code has a `{{block}}` block, which is Helm provider 2 syntax, and provider 3 is installed.",
    fix: `Run \`tfhelm migrate\`, which writes such blocks as \`set = [{ ... }]\` and \`kubernetes = { ... }\`. ${STAY_ON_2}`,
    confirm: VERSION,
    rules: MISMATCH,
  },
  {
    id: "exec-block-in-object",
    title: "An exec block inside the kubernetes object",
    match: [/Missing key\/value separator|Expected an equals sign \("="\) to mark the beginning/],
    code: /\bexec ?\{/,
    cause:
      "`kubernetes = { ... }` is an object in Helm provider 3, and an object cannot hold the block `exec { ... }`.",
    fix: "Write `exec = { ... }`, with an equals sign.",
    confirm: VALIDATE,
    rules: [...MISMATCH, "syntax-error"],
  },
  {
    id: "argument-under-provider-2",
    title: "Provider 3 syntax under provider 2",
    match: [
      /An argument named "(?<argument>set|set_list|set_sensitive|postrender|kubernetes|exec|experiments|registries)" is not expected/,
    ],
    cause: "`{{argument}} = ...` is Helm provider 3 syntax, and provider 2 is installed, which takes blocks.",
    fix: `Write blocks without the equals sign: one \`set { ... }\` for each entry, \`kubernetes { ... }\`, \`registry { ... }\`. ${GO_TO_3}`,
    confirm: VERSION,
    rules: MISMATCH,
  },
  {
    id: "argument-too-new",
    title: "The installed provider lacks an argument",
    match: [
      /(?:An argument named|Blocks of type) "(?<argument>set_wo|set_wo_revision|take_ownership|upgrade_install|timeouts|qps)" (?:is|are) not expected/,
    ],
    cause:
      "The installed Helm provider does not take `{{argument}}` in this form. `set_wo` needs provider 3.0; `take_ownership`, `timeouts` and `qps` need 3.1; `upgrade_install` is in 2.15 to 2.17 and from 3.1.",
    fix: 'Set `version = "~> 3.1"` in `required_providers`, run `terraform init -upgrade`, and write it as an argument, with an equals sign.',
    confirm: VERSION,
    rules: ["provider-argument-too-new", ...MISMATCH],
  },
  {
    id: "write-only-unsupported",
    title: "Terraform is too old for set_wo",
    match: [/Write-?Only Attribute Not Allowed/i],
    cause: "`set_wo` is a write-only argument, which needs Terraform 1.11 or later.",
    fix: "Upgrade Terraform, or use `set_sensitive`.",
    confirm: VERSION,
    rules: ["set-write-only"],
  },
  {
    id: "metadata-indexed",
    title: "metadata is indexed as in provider 2",
    match: [/Invalid index|only supports looking up attributes by name/],
    code: /helm_release\.\S{1,200}\.metadata(?:\[0\]|\.0)/,
    anyResource: true,
    cause:
      "A release's `metadata` was a list in Helm provider 2. In provider 3, which is installed, it is one object.",
    fix: `Remove the \`[0]\`: write \`metadata.name\` for \`metadata[0].name\`. \`tfhelm migrate\` does it. ${STAY_ON_2}`,
    confirm: VERSION,
    rules: MISMATCH,
  },
  {
    id: "metadata-not-indexed",
    title: "metadata is read as in provider 3",
    match: [/Can't access attributes on a list of objects|Block type "metadata" is represented by a list/],
    code: /helm_release\.\S{1,200}\.metadata\.[a-z]/,
    anyResource: true,
    cause:
      "A release's `metadata` is a list in Helm provider 2, which is installed, and an object only from provider 3.",
    fix: `Write \`metadata[0].name\` for \`metadata.name\`. ${GO_TO_3}`,
    confirm: VERSION,
    rules: MISMATCH,
  },
  {
    id: "set-string-removed",
    title: "set_string no longer exists",
    match: [/"set_string" (?:is|are) not expected/],
    cause: "`set_string` was removed in Helm provider 2.0.",
    fix: 'Use a `set` entry with `type = "string"`.',
    confirm: VERSION,
    rules: REMOVED,
  },
  {
    id: "load-config-file-removed",
    title: "load_config_file no longer exists",
    match: [/An argument named "load_config_file" is not expected/],
    anyResource: true,
    cause:
      "`load_config_file` was removed in provider 2.0, which reads a kubeconfig only when it is told to.",
    fix: "Remove the line. If it was true, set `config_path` or the variable KUBE_CONFIG_PATH instead.",
    confirm: VERSION,
    rules: REMOVED,
  },
  {
    id: "tiller-removed",
    title: "A Helm 2 setting no longer exists",
    match: [
      /An argument named "(?<argument>install_tiller|tiller_image|service_account|automount_service_account_token|namespace|home|init_helm_home|enable_tls|ca_certificate|max_history|override|plugins_disable|connection_timeout|in_cluster|reuse)" is not expected/,
    ],
    code: /provider "helm"|tiller|init_helm_home|\breuse\b/,
    cause:
      "`{{argument}}` dates from Helm 2 and Tiller, and was removed in provider 1.0. Helm 3 has no Tiller.",
    fix: "Remove the line, and delete any service account and role binding that exist only for Tiller.",
    confirm: VERSION,
    rules: REMOVED,
  },
  {
    id: "tiller-unusable",
    title: "The provider cannot use Tiller",
    match: [
      /could not find (?:a ready )?tiller|[Tt]iller was not found|error installing: .{0,200}tiller|incompatible versions client\[v2/,
    ],
    cause:
      "Helm provider 0.x speaks Helm 2, which needs a running Tiller of its own version in the cluster. Helm 2 is no longer maintained.",
    fix: "Convert the releases with `helm 2to3 convert`, and require a current Helm provider, which needs no Tiller.",
    confirm: VERSION,
    rules: REMOVED,
  },
  {
    id: "repository-data-source-removed",
    title: "helm_repository no longer exists",
    match: [/does not support (?:data source|resource type) "helm_repository"/],
    cause: "`helm_repository` was removed in Helm provider 2.0.",
    fix: "Delete the block, and put its URL in each release's `repository` argument.",
    confirm: VERSION,
    rules: REMOVED,
  },
  {
    id: "argument-unknown",
    title: "The provider has no such argument or block",
    match: [/(?:An argument named|Blocks of type) "(?<argument>[\w-]{1,100})" (?:is|are) not expected/],
    code: /^(?:provider "helm"|resource "helm_release"|data "helm_template")/,
    cause:
      "The installed Helm provider takes no `{{argument}}` here. It is misspelt, belongs at another level, or needs another version of the provider.",
    fix: "Correct or remove it. A chart's values go in `set` or `values`, and connection settings such as `host` and `exec` go inside `kubernetes`.",
    confirm: VERSION,
    rules: [...MISMATCH, ...REMOVED, "provider-argument-too-new", "provider-key-unknown"],
  },
  {
    id: "set-not-one-list",
    title: "set is not one list",
    match: [
      /attribute "(?<argument>set\w{0,10})": (?:list|set) of object required/,
      /The argument "(?<argument>set\w{0,10})" was already set/,
    ],
    cause:
      "In Helm provider 3, `{{argument}}` is a single list of objects. Here it is one object, or is written twice.",
    fix: "Write all entries in one list, `{{argument}} = [{ name = ..., value = ... }, ...]`, and join several lists with `concat()`.",
    confirm: CHECK_CODE,
    rules: [...MISMATCH, "syntax-error"],
  },
  {
    id: "plugin-crashed",
    title: "The provider crashed",
    match: [/Plugin did not respond|terraform-provider-helm\S{0,40} plugin|plugin6?\.\(\*GRPCProvider\)/],
    symptom: true,
    cause:
      "The provider stopped; the line that starts with `panic:` says why. Helm provider 3 crashes when `set` names conflict, with one key as both a scalar and a map, and on a negative list index.",
    fix: "Look for a `set` name that is the start of another, such as `image` and `image.tag`, and keep the deeper key. With no panic in the output, check whether the machine ran out of memory.",
    confirm: CHECK_CODE,
    rules: ["set-conflict", "set-list-index"],
  },
];
