import { ADMIN_ROLE } from "../../../knowledge/gcp.js";
import { defineRule } from "../../rule.js";
import { roleExample } from "./role-example.js";
import { describeNeed, shortfallsIn } from "./shortfall.js";

const CLIENT = 'data "google_client_config" "current" {}';
const GRANT = `resource "google_project_iam_member" "deployer" {
  project = "shop"
  role    = "${ADMIN_ROLE}"
  member  = "group:deployers@example.com"
}`;

export const gkeDeployerRole = defineRule({
  id: "gke-deployer-role",
  severity: "hint",
  docs: {
    what: "Says, once for a module, which role whoever runs Terraform needs to install its charts on GKE.",
    why: `Many charts create roles and bindings. \`roles/editor\` can create a cluster, and \`roles/container.developer\` can deploy to it, but neither may write those objects. An install that works from an owner's laptop then fails in a pipeline with "is forbidden".

The code seldom shows who runs it, so this is a hint. It is left out where the configuration grants anyone a sufficient role, or binds a user or group to a cluster role.`,
    bad: roleExample(CLIENT, "data.google_client_config.current"),
    good: roleExample(`${CLIENT}\n\n${GRANT}`, "data.google_client_config.current"),
  },
  *checkModule(module) {
    const shortfall = shortfallsIn(module).find(({ account }) => !account);
    if (!shortfall) return;
    const { release, permission } = shortfall;
    yield {
      at: release.resource.argument("chart")?.site ?? release.header,
      message: `Apply fails unless whoever runs Terraform has ${permission}: ${describeNeed(shortfall)}. ${ADMIN_ROLE} allows that; roles/container.developer${shortfall.object.kind.includes("Role") ? " and roles/editor do" : " does"} not.`,
    };
  },
});
