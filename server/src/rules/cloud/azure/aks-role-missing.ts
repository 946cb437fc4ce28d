import { quoteString } from "../../../hcl/edit/quote.js";
import { NETWORK_ROLE } from "../../../knowledge/azure.js";
import type { Declaration } from "../../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import { defineRule, type ProposedFix } from "../../rule.js";
import { addGrant } from "../grant-edits.js";
import { newVariable, plain, type Spelling } from "../spelling.js";
import { addressFrom, noAddress } from "../wording.js";
import { type GroupAccess, groupAccessOf, groupName } from "./access.js";
import { lookUpScope, spellPrincipal, spellScope } from "./access-edits.js";
import { aksExample } from "./example.js";

export const aksRoleMissing = defineRule({
  id: "aks-role-missing",
  severity: "hint",
  docs: {
    what: "Finds static Azure IPs on whose resource group the code grants the cluster no role.",
    why: `AKS gives its control plane rights on the node resource group only. To attach an IP from another group it needs ${NETWORK_ROLE} there; without that the Service reports \`AuthorizationFailed\` and the release times out.

Callers and sibling modules are searched for the grant. It may also be made outside this code, so the finding is a hint.`,
    bad: aksExample({ assignment: null }),
    good: aksExample(),
  },
  *checkRelease(release) {
    for (const access of groupAccessOf(release)) {
      if (access.grants.length > 0 || access.attempt) continue;
      const cluster = access.cluster ? addressFrom(release, access.cluster) : "the cluster";
      yield {
        ...access.place,
        message: `${noAddress(release)} unless a role is granted outside this code: the identity of ${cluster} has none here that lets it attach an IP in ${groupName(access)}. Grant it ${NETWORK_ROLE} on that group.`,
        fixes: [grantFix(access)],
      };
    }
  },
});

function grantFix(access: GroupAccess): ProposedFix {
  const title = `Grant the cluster ${NETWORK_ROLE} on the group`;
  const edits = grantTo(access, (instance) => spellPrincipal(instance, access));
  if (edits) return { title, safe: false, edits };
  const description = "The object id of the AKS cluster's managed identity or service principal.";
  return {
    title: `${title}, with a new variable for its identity`,
    safe: false,
    preferred: false,
    edits: grantTo(access, (_, waiter) => newVariable(waiter, { name: "cluster_principal_id", description })),
  };
}

function grantTo(
  access: GroupAccess,
  principalIn: (instance: ModuleInstance, waiter: Declaration) => Spelling | undefined,
) {
  const { release, ip } = access;
  return addGrant([release], (instance, waiter) => {
    const scope = spellScope(instance, access);
    const lookup = scope ? undefined : lookUpScope(instance, access);
    return {
      type: "azurerm_role_assignment",
      name: `${(ip ?? release.resource).name}_network`,
      preamble: lookup?.block,
      arguments: {
        scope: scope ?? lookup?.scope,
        role_definition_name: plain(quoteString(NETWORK_ROLE)),
        principal_id: principalIn(instance, waiter),
      },
    };
  });
}
