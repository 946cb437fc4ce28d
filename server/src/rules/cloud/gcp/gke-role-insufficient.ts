import { quoteString } from "../../../hcl/edit/quote.js";
import { ADMIN_ROLE, CLUSTER_ROLE } from "../../../knowledge/gcp.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import { defineRule } from "../../rule.js";
import { clusterOf } from "../cluster.js";
import { addGrant } from "../grant-edits.js";
import { settledString } from "../same-name.js";
import { copyOf, copyOfArgument, plain, spell, type Spelling } from "../spelling.js";
import { attributeOf } from "../trace.js";
import { addressFrom } from "../wording.js";
import { accountResourceOf, type Account } from "./account.js";
import { CLUSTER } from "./address.js";
import type { Grant } from "./grants.js";
import { roleExample } from "./role-example.js";
import { describeNeed, shortfallsIn, type Shortfall } from "./shortfall.js";

const example = (role: string) =>
  roleExample(
    `resource "google_service_account" "ci" {
  account_id = "deployer"
}

resource "google_project_iam_member" "ci" {
  project = "shop"
  role    = "${role}"
  member  = google_service_account.ci.member
}

data "google_service_account_access_token" "ci" {
  target_service_account = google_service_account.ci.email
  scopes                 = ["userinfo-email", "cloud-platform"]
}`,
    "data.google_service_account_access_token.ci",
  );

export const gkeRoleInsufficient = defineRule({
  id: "gke-role-insufficient",
  severity: "warning",
  docs: {
    what: "Finds service accounts that install a chart on GKE without a role that may write its RBAC objects or webhooks.",
    why: `\`roles/editor\` and \`roles/container.developer\` can only read roles and bindings, and the second cannot write webhook configurations either. Where such an object is a hook, even a first install fails on a *delete*, because Helm deletes a hook's object before it creates it. Granting that one permission only moves the error to the next object; \`${ADMIN_ROLE}\` has them all.

The account is known from \`google_service_account_access_token\` or the Google provider's \`impersonate_service_account\`. The finding is a warning where the code gives it a role for working with clusters, and that role is too weak. Where the code gives it none, it is a hint.`,
    bad: example("roles/editor"),
    good: example(ADMIN_ROLE),
  },
  *checkModule(module) {
    const shortfalls = shortfallsIn(module);
    for (const shortfall of shortfalls) {
      const { release, account, permission, grants } = shortfall;
      const alike = shortfalls.filter((other) => other.account?.site.node === account?.site.node);
      if (!account || alike[0] !== shortfall) continue;
      const weak = grants.find(isForClusters);
      const resource = accountResourceOf(account.value);
      const name = resource ? addressFrom(release, resource) : "the deploying service account";
      const chart = release.resource.argument("chart")?.site ?? release.header;
      const lack = weak
        ? `which ${settledString(weak.role) ?? "its custom role"} does not allow`
        : "which no role in this code allows it";
      const edits = addGrant(
        alike.map((each) => each.release),
        (instance) => ({
          type: "google_project_iam_member",
          name: `${resource?.name ?? "deployer"}_container_admin`,
          arguments: {
            project: spellProject(instance, shortfall),
            role: plain(quoteString(ADMIN_ROLE)),
            member: spellMember(instance, account),
          },
        }),
      );
      yield {
        ...(weak?.site ? { at: weak.site, via: chart } : { at: chart }),
        severity: weak ? "warning" : "hint",
        message: `Apply will fail unless ${name} has a role granted elsewhere: ${describeNeed(shortfall)}, ${lack}. Grant a role with ${permission}, such as ${ADMIN_ROLE}.`,
        fixes: [{ title: `Grant ${ADMIN_ROLE}`, safe: false, edits }],
      };
    }
  },
});

function isForClusters({ role }: Grant): boolean {
  const permissions = attributeOf(role)?.resource.argument("permissions")?.value;
  return permissions?.kind === "list"
    ? permissions.items.some((item) => settledString(item)?.startsWith("container."))
    : CLUSTER_ROLE.test(settledString(role) ?? "");
}

/** The cluster's project. The account itself can live in another. */
function spellProject(from: ModuleInstance, { release, grants }: Shortfall): Spelling | undefined {
  const beside = grants.find((grant) => grant.resource.instance === from && isForClusters(grant));
  const written = copyOf(beside?.resource.argument("project")?.site);
  const cluster = clusterOf(release, CLUSTER);
  if (written) return plain(written);
  return cluster && (spell(from, cluster, "project") ?? copyOfArgument(from, cluster, "project"));
}

function spellMember(from: ModuleInstance, account: Account): Spelling | undefined {
  const resource = accountResourceOf(account.value);
  const written = account.instance === from ? copyOf(account.site) : undefined;
  const email = resource ? spell(from, resource, "email") : written ? plain(written) : undefined;
  if (!email) return undefined;
  const isQuoted = account.site.node?.kind === "template" && !resource;
  const rest = isQuoted ? email.expression.slice(1) : `\${${email.expression}}"`;
  return { ...email, expression: `"serviceAccount:${rest}` };
}
