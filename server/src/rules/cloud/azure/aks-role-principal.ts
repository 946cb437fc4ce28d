import { defineRule } from "../../rule.js";
import { changeArgument } from "../grant-edits.js";
import { addressFrom, noAddress } from "../wording.js";
import { groupAccessOf } from "./access.js";
import { respellPrincipal, spellPrincipal } from "./access-edits.js";
import { aksExample } from "./example.js";
import type { Principal } from "./identity.js";

const CAUSES: Partial<Record<Principal, string>> = {
  kubelet: "goes to the kubelet identity, but the control plane's identity attaches IPs",
  "wrong-id": "names the cluster's identity by an id that is not its object id",
  empty: "reads the cluster's own principal_id, which is empty with a user-assigned identity",
};

export const aksRolePrincipal = defineRule({
  id: "aks-role-principal",
  severity: "warning",
  docs: {
    what: "Finds roles on a static IP's resource group that go to the wrong identity of an AKS cluster.",
    why: `The control plane manages load balancers, so a role for the nodes' kubelet identity does not help. \`principal_id\` takes an object id, never a client id:

- With a system-assigned identity: the cluster's \`identity[0].principal_id\`.
- With a user-assigned one: the \`principal_id\` of that \`azurerm_user_assigned_identity\`. The cluster's own is empty.
- With a service principal: its \`object_id\`.

Nothing is reported where another assignment may give the cluster the role.`,
    bad: aksExample({
      assignment: { principal_id: "azurerm_kubernetes_cluster.main.kubelet_identity[0].object_id" },
    }),
    good: aksExample(),
  },
  *checkRelease(release) {
    for (const access of groupAccessOf(release)) {
      if (access.attempt?.fault !== "principal") continue;
      const { assignment, principal } = access.attempt;
      const right = spellPrincipal(assignment.instance, access) ?? respellPrincipal(assignment, access);
      yield {
        at: assignment.argument("principal_id")?.site ?? access.place.at,
        via: access.place.at,
        message: `${noAddress(release)} unless the cluster has a role from elsewhere: ${addressFrom(release, assignment)} ${CAUSES[principal]}. Use ${right?.expression ?? "the object id of the cluster's identity"}.`,
        fixes: [
          {
            title: "Grant the role to the cluster's identity",
            safe: false,
            edits: changeArgument(assignment, "principal_id", right),
          },
        ],
      };
    }
  },
});
