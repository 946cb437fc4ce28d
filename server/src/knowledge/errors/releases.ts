import { CHECK_CODE, type Signature } from "./signature.js";

const HISTORY = "helm history {{release}} -n {{namespace}}";

/** The release's name, namespace or history stands in the way. */
export const RELEASE_ERRORS: readonly Signature[] = [
  {
    id: "name-in-use",
    title: "A release of this name exists already",
    match: [/cannot re-?use a name/, /release: already exists/],
    cause:
      "The namespace already has a release named {{release|like this one}} that is not in Terraform's state: left by a failed or interrupted apply, installed by hand, or made by another `helm_release` with the same name.",
    fix: "To keep it, run `terraform import {{address}} {{namespace}}/{{release}}`, or set `upgrade_install = true`. To start afresh, run `helm uninstall {{release}} -n {{namespace}}`. If two resources or instances share the name, give each a unique one.",
    confirm: "helm list --all -n {{namespace}}",
    rules: ["release-name-duplicate"],
  },
  {
    id: "operation-in-progress",
    title: "The release is stuck in a pending state",
    match: [/another operation \(install\/upgrade\/rollback\)|another operation .{0,40}is in progress/],
    cause:
      "The release's last revision is pending-install, pending-upgrade or pending-rollback: another run is still at work, or one was interrupted.",
    fix: "Make sure that nothing else is running. Then run `helm rollback {{release}} -n {{namespace}}`, or `helm uninstall {{release}} -n {{namespace}}` if it never had a deployed revision, and apply again.",
    confirm: HISTORY,
    rules: ["release-name-duplicate"],
  },
  {
    id: "never-deployed",
    title: "The release has no revision to upgrade",
    match: [/"(?<release>[^"]{1,60})" has no deployed releases/, /has no deployed releases/],
    cause:
      "Every revision of the release failed, is pending or was uninstalled, so Helm has nothing to upgrade from.",
    fix: "Run `helm uninstall {{release}} -n {{namespace}}` and apply again. `atomic = true` cleans up after a failed install.",
    confirm: HISTORY,
    rules: [],
  },
  {
    id: "object-not-owned",
    title: "An object of the chart exists already",
    match: [
      /(?<kind>\b[A-Z]\w{1,100}) "(?<name>[^"]{1,253})" in namespace "(?<namespace>[^"]{0,63})" exists and cannot be imported/,
      /\* (?<kind>[a-z][\w.]{1,100}) "(?<name>[^"]{1,253})" already exists/,
      /invalid ownership metadata|rendered manifests contain a resource that already exists/,
    ],
    cause:
      "The chart creates {{kind|an object}} {{name|of some name}}, which already exists and is not owned by this release. Another release, an add-on, kubectl or another Terraform resource made it.",
    fix: "Keep one owner. Turn it off in the chart (such as `serviceAccount.create = false`), delete the existing object, or adopt it: set `take_ownership = true` (provider 3.1), or give it the label `app.kubernetes.io/managed-by=Helm` and the annotations `meta.helm.sh/release-name` and `meta.helm.sh/release-namespace`.",
    confirm: "kubectl describe {{kind}} {{name}} --namespace={{namespace|}}",
    rules: ["release-name-duplicate"],
  },
  {
    id: "namespace-missing",
    title: "The namespace does not exist",
    match: [/namespaces "(?<namespace>[^"]{1,63})" not found/],
    cause:
      "The namespace {{namespace}} did not exist when Helm installed the release. Nothing creates it, or Terraform creates it at the same time.",
    fix: "Set `create_namespace = true`. If a `kubernetes_namespace` creates it, refer to that resource's `metadata[0].name` in `namespace`, or put it in `depends_on`.",
    confirm: "kubectl get namespace {{namespace}}",
    rules: ["namespace-not-referenced", "namespace-not-created", "namespace-name-invalid"],
  },
  {
    id: "namespace-terminating",
    title: "The namespace is being deleted",
    match: [/in namespace (?<namespace>\S{1,63}) because it is being terminated/],
    cause: "The namespace {{namespace}} is terminating, and accepts no new objects.",
    fix: "Wait until it is gone, and apply again. If it stays, its conditions name the objects whose finalizers hold it.",
    confirm: "kubectl describe namespace {{namespace}}",
    rules: [],
  },
  {
    id: "name-invalid",
    title: "The release's name is not valid",
    match: [
      /release name "(?<release>[^"]{1,200})": invalid release name/,
      /invalid release name|expected length of name to be in the range \(1 - 53\)|name string length must be between 1 and 53|exceeds max length of 53/,
    ],
    cause:
      "Helm does not accept {{release|the release's name}}. A name has 1 to 53 characters, all lowercase letters, digits, hyphens or dots, and starts and ends with a letter or digit.",
    fix: 'Rename it: shorten `name`, make it lower case, and replace each underscore or space with a hyphen, as `lower(replace(name, "_", "-"))` does.',
    confirm: CHECK_CODE,
    rules: ["release-name-invalid"],
  },
  {
    id: "release-too-large",
    title: "The release is too large to store",
    match: [/Too long: (?:must have at most|may not be more than) 1048576|[Rr]equest entity too large/],
    cause:
      "Helm stores the chart and its manifests in one Secret. That, like each Secret or ConfigMap of the chart, holds at most 1 MiB.",
    fix: "List what the chart does not need, such as `.terraform` and `.git`, in its `.helmignore`, or split the chart.",
    confirm: "du -a {{chart}}",
    rules: [],
  },
];
