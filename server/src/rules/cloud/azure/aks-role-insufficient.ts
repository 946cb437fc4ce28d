import { NETWORK_ROLE } from "../../../knowledge/azure.js";
import { defineRule } from "../../rule.js";
import { addressFrom, noAddress } from "../wording.js";
import { groupAccessOf } from "./access.js";
import { changeToNetworkRole } from "./access-edits.js";
import { aksExample } from "./example.js";

export const aksRoleInsufficient = defineRule({
  id: "aks-role-insufficient",
  severity: "warning",
  docs: {
    what: "Finds AKS clusters that may read their static IP but not attach it.",
    why: `Attaching an IP takes \`Microsoft.Network/publicIPAddresses/join/action\`, which Reader lacks. The Service reports \`LinkedAuthorizationFailed\` and the release times out. ${NETWORK_ROLE} has it, and custom roles are taken to have it.`,
    bad: aksExample({ assignment: { role_definition_name: '"Reader"' } }),
    good: aksExample(),
  },
  *checkRelease(release) {
    for (const { attempt, place } of groupAccessOf(release)) {
      if (attempt?.fault !== "role") continue;
      const { assignment, role } = attempt;
      yield {
        at:
          (assignment.argument("role_definition_name") ?? assignment.argument("role_definition_id"))?.site ??
          place.at,
        via: place.at,
        message: `${noAddress(release)} unless the cluster has a role from elsewhere: ${addressFrom(release, assignment)} grants ${role}, which cannot attach an IP. Grant ${NETWORK_ROLE}.`,
        fixes: [{ title: `Grant ${NETWORK_ROLE}`, safe: false, edits: changeToNetworkRole(assignment) }],
      };
    }
  },
});
