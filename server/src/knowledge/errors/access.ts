import type { Signature } from "./signature.js";

const DENIED = String.raw`cannot (?<verb>\w{1,20}) resource "(?<resource>[\w./-]{1,100})"`;
const PERMISSION = String.raw`requires one of \["(?<permission>container\.[\w.]{1,100})"`;
const GOOGLE_ACCOUNT = String.raw`User "(?<user>[^"]{1,200}\.gserviceaccount\.com)"`;
const USER = String.raw`User "(?<user>[^"]{1,300})"`;
const CAN_I = "kubectl auth can-i {{verb}} {{resource}}";
const HOOK = "Even a first install deletes, since Helm removes each hook object before it creates it.";
const GKE_CAUSE =
  "Terraform runs as {{user|a Google account}}, which lacks {{permission|the IAM permission}} and so may not {{verb|manage}} {{resource|the chart's objects}}. Neither roles/editor, which the default service accounts usually have, nor roles/container.developer can write RBAC roles and bindings.";
const GKE_RULES = ["gke-role-insufficient", "gke-deployer-role"];

/** The cluster knows who is asking, and refuses. */
export const ACCESS_ERRORS: readonly Signature[] = [
  {
    id: "gke-service-account-forbidden",
    title: "The Google service account lacks an IAM role",
    match: [new RegExp(`${GOOGLE_ACCOUNT} ${DENIED}(?:.{0,300}?${PERMISSION})?`)],
    anyResource: true,
    cause: GKE_CAUSE,
    fix: "Grant it roles/container.admin (Kubernetes Engine Admin), with a `google_project_iam_member` or `gcloud projects add-iam-policy-binding {{project}} --member serviceAccount:{{user}} --role roles/container.admin`. Or have an administrator bind it to cluster-admin in this cluster. Granting the one permission only moves the error to the next object.",
    confirm:
      "gcloud projects get-iam-policy {{project}} --flatten bindings[].members --filter bindings.members:{{user}} --format value(bindings.role)",
    rules: GKE_RULES,
  },
  {
    id: "gke-forbidden",
    title: "The Google account lacks an IAM role",
    match: [new RegExp(`${USER} ${DENIED}.{0,300}?${PERMISSION}`), new RegExp(PERMISSION)],
    anyResource: true,
    cause: GKE_CAUSE,
    fix: "Grant the account roles/container.admin (Kubernetes Engine Admin) on the project, or have an administrator bind it to cluster-admin in this cluster. Granting the one permission only moves the error to the next object.",
    confirm: CAN_I,
    rules: GKE_RULES,
  },
  {
    id: "anonymous",
    title: "The provider sends no credentials",
    match: [/User "system:anonymous" cannot/],
    anyResource: true,
    cause:
      "The cluster sees the provider as system:anonymous, so its token or client certificate is empty or missing.",
    fix: "Give the provider's `kubernetes` settings a `token`, an `exec` plugin or a client certificate. If they come from a cluster that this run creates or replaces, apply the cluster first.",
    confirm: "kubectl auth whoami",
    rules: [],
  },
  {
    id: "hook-forbidden",
    title: "The account may not delete a hook's object",
    match: [
      new RegExp(
        `(?<hook>(?:pre|post)-(?:install|upgrade)).{0,600}?${USER} cannot delete resource "(?<resource>[\\w./-]{1,100})"`,
      ),
    ],
    cause: `Terraform runs as {{user}}, which has no RBAC permission to delete {{resource}}, and the chart's {{hook}} hook needs it. ${HOOK}`,
    fix: "Have an administrator give the account a ClusterRole that may create and delete {{resource}}, through a ClusterRoleBinding. A chart that creates roles needs cluster-admin, or `bind` and `escalate`.",
    confirm: "kubectl auth can-i delete {{resource}} --as {{user}} -n {{namespace}}",
    rules: GKE_RULES,
  },
  {
    id: "forbidden",
    title: "The account lacks a permission",
    match: [
      new RegExp(
        `${USER} ${DENIED}(?: in API group "[^"]{0,100}" in the namespace "(?<namespace>[^"]{1,63})")?`,
      ),
    ],
    anyResource: true,
    cause: "Terraform runs as {{user}}, which has no RBAC permission to {{verb}} {{resource}}.",
    fix: "Have an administrator give the account a role that allows it, through a RoleBinding or ClusterRoleBinding; a chart that creates roles needs cluster-admin. Helm also keeps its releases in Secrets, which it must list and write. On EKS, associate an access policy with the account's access entry.",
    confirm: `${CAN_I} --as {{user}} -n {{namespace}}`,
    rules: GKE_RULES,
  },
  {
    id: "escalation",
    title: "The account may not grant what it does not hold",
    match: [/is attempting to grant RBAC permissions not currently held|attempt to grant extra privileges/],
    anyResource: true,
    cause:
      "The chart creates an RBAC role with permissions that Terraform's own account does not have, which Kubernetes forbids.",
    fix: "Have an administrator bind the account to cluster-admin, or give it `bind` and `escalate` on roles. On GKE, grant roles/container.admin.",
    confirm: "kubectl auth can-i escalate clusterroles",
    rules: GKE_RULES,
  },
];
