import { defineRule } from "../../rule.js";
import { changeArgument } from "../grant-edits.js";
import { addressFrom, noAddress } from "../wording.js";
import { groupAccessOf, groupName } from "./access.js";
import { spellScope } from "./access-edits.js";
import { aksExample } from "./example.js";

export const aksRoleScope = defineRule({
  id: "aks-role-scope",
  severity: "warning",
  docs: {
    what: "Finds network roles for an AKS cluster whose scope does not include its static IP.",
    why: `A role applies to its scope and to what lies below it. One on the cluster, or on the cluster's resource group, does not reach an IP in another group.

An assignment that can have another purpose is left alone: the cluster has a network of its own, or the scope holds another IP.`,
    bad: aksExample({ assignment: { scope: "azurerm_resource_group.cluster.id" } }),
    good: aksExample(),
  },
  *checkRelease(release) {
    for (const access of groupAccessOf(release)) {
      if (access.attempt?.fault !== "scope") continue;
      const { assignment } = access.attempt;
      const edits = changeArgument(assignment, "scope", spellScope(assignment.instance, access));
      yield {
        at: assignment.argument("scope")?.site ?? access.place.at,
        via: access.place.at,
        message: `${noAddress(release)} unless the cluster has a role from elsewhere: the scope of ${addressFrom(release, assignment)} does not include ${groupName(access)}. Grant the role on that group.`,
        fixes: [{ title: "Grant the role on the group of the IP", safe: false, edits }],
      };
    }
  },
});
