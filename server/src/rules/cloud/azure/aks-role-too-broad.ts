import { BROAD_ROLE, NETWORK_ROLE } from "../../../knowledge/azure.js";
import { defineRule } from "../../rule.js";
import { changeArgument } from "../grant-edits.js";
import { addressFrom } from "../wording.js";
import { groupAccessOf, groupName, hasOwnNetwork } from "./access.js";
import { changeToNetworkRole, spellScope } from "./access-edits.js";
import { aksExample } from "./example.js";

export const aksRoleTooBroad = defineRule({
  id: "aks-role-too-broad",
  severity: "info",
  docs: {
    what: "Finds AKS clusters that are Contributor or Owner of a whole subscription, where their static IP needs one group.",
    why: `It works, but whoever controls the cluster's identity can then change or delete everything in the subscription. A static IP needs ${NETWORK_ROLE} on its resource group and no more. Before narrowing the role, check what else relies on it, such as a subnet or disks in other groups.`,
    bad: aksExample({
      assignment: { scope: '"/subscriptions/${var.subscription_id}"', role_definition_name: '"Contributor"' },
    }),
    good: aksExample(),
  },
  *checkRelease(release) {
    for (const access of groupAccessOf(release)) {
      for (const { assignment, principal, scope, role = "" } of access.grants) {
        const at = assignment.argument("scope")?.site;
        const isBroad = principal === "cluster" && scope === "subscription" && BROAD_ROLE.test(role);
        if (!at || !isBroad || assignment.presence === "off") continue;
        const scopeEdits = changeArgument(assignment, "scope", spellScope(assignment.instance, access));
        const roleEdits = changeToNetworkRole(assignment);
        yield {
          at,
          via: access.place.at,
          message: `The cluster can change everything in the subscription: ${addressFrom(release, assignment)} makes it ${role} there. Its IP needs only ${NETWORK_ROLE} on ${groupName(access)}.`,
          fixes: [
            {
              title: `Narrow it to ${NETWORK_ROLE} on the group`,
              safe: false,
              preferred: !hasOwnNetwork(access.cluster),
              edits: scopeEdits && roleEdits && [...scopeEdits, ...roleEdits],
            },
          ],
        };
      }
    }
  },
});
