import { quoteString } from "../../../hcl/edit/quote.js";
import type { Release } from "../../../helm/release.js";
import {
  INTERNAL_ANNOTATION,
  INTERNAL_SUBNET_ANNOTATION,
  NETWORK_ROLE,
  ROLE_WITHOUT_JOIN,
} from "../../../knowledge/azure.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import type { Value } from "../../../terraform/values/value.js";
import { defineRule } from "../../rule.js";
import { clusterOf, managedTwinOf } from "../cluster.js";
import { addGrant } from "../grant-edits.js";
import { isPlaceholder, isSameName, settledString } from "../same-name.js";
import { placeOfSetting, type Setting, settingIn, settingsNamed, valueOf } from "../setting.js";
import { plain, spell } from "../spelling.js";
import { isLoadBalancer } from "../static-service.js";
import { attributeOf, resourcesAround } from "../trace.js";
import { addressFrom, noAddress } from "../wording.js";
import { assignmentsAround, groupOfScope, mayGrantUnseen, roleOf } from "./assignment.js";
import { CLUSTER, identityOf, principalOf } from "./identity.js";
import { areDifferentGroups } from "./resource-group.js";

const SUBNET = "azurerm_subnet";

const example = (grant: string) => `resource "azurerm_subnet" "nodes" {
  name = "nodes"
}

resource "azurerm_kubernetes_cluster" "main" {
  name = "main"

  default_node_pool {
    vnet_subnet_id = azurerm_subnet.nodes.id
  }

  identity {
    type = "SystemAssigned"
  }
}
${grant}
resource "helm_release" "app" {
  name  = "app"
  chart = "oci://registry.example.com/app:1.2.3"

  values = [<<-YAML
    service:
      annotations:
        ${INTERNAL_ANNOTATION}: "true"
  YAML
  ]
}
`;

export const aksSubnetRoleMissing = defineRule({
  id: "aks-subnet-role-missing",
  severity: "hint",
  docs: {
    what: "Finds internal Azure load balancers in a subnet on which the code grants the cluster no role.",
    why: `An internal load balancer joins the nodes' subnet, or the one that \`${INTERNAL_SUBNET_ANNOTATION}\` names. In a network of your own, the cluster's identity needs ${NETWORK_ROLE} on that subnet or above it. Without that the Service reports \`AuthorizationFailed\` and the release times out.

The role may be granted outside this code, so the finding is a hint.`,
    bad: example(""),
    good: example(`
resource "azurerm_role_assignment" "nodes" {
  scope                = azurerm_subnet.nodes.id
  role_definition_name = "${NETWORK_ROLE}"
  principal_id         = azurerm_kubernetes_cluster.main.identity[0].principal_id
}
`),
  },
  *checkRelease(release) {
    for (const setting of settingsNamed(release, INTERNAL_ANNOTATION)) {
      const { node, path } = setting;
      if (node.kind !== "scalar" || String(node.value) !== "true") continue;
      const cluster = isLoadBalancer(release.values, path.slice(0, -2)) && clusterOf(release, CLUSTER);
      const nodesSubnet = cluster && cluster.read(["default_node_pool", 0, "vnet_subnet_id"]);
      if (!cluster || !nodesSubnet || isPlaceholder(nodesSubnet)) continue;
      if (mayGrantUnseen(release.resource.instance, "subnet")) continue;
      const subnet = subnetOf(release, setting, nodesSubnet);
      if (assignmentsAround(release).some((assignment) => mayLetJoin(assignment, cluster, subnet))) continue;
      yield {
        ...placeOfSetting(release, setting),
        message: `${noAddress(release)} unless a role is granted outside this code: the identity of ${addressFrom(release, cluster)} has none here that lets an internal load balancer join ${subnet ? addressFrom(release, subnet) : "its subnet"}. Grant it ${NETWORK_ROLE} on the subnet.`,
        fixes: [
          {
            title: `Grant the cluster ${NETWORK_ROLE} on the subnet`,
            safe: false,
            edits: subnet && grantOn(release, cluster, subnet),
          },
        ],
      };
    }
  },
});

/** Undefined where the code neither declares nor reads it. */
function subnetOf(release: Release, { path }: Setting, nodesSubnet: Value): ResourceInstance | undefined {
  const annotation = settingIn(release, path.slice(0, -1), INTERNAL_SUBNET_ANNOTATION);
  if (!annotation) {
    const resource = attributeOf(nodesSubnet)?.resource;
    return resource?.type === SUBNET ? resource : undefined;
  }
  const name = valueOf(annotation.node);
  const [only, ...others] = resourcesAround(release.resource.instance, SUBNET).filter((subnet) => {
    const own = subnet.argument("name")?.value;
    return name && own && isSameName(own, name);
  });
  return others.length === 0 ? only : undefined;
}

function mayLetJoin(
  assignment: ResourceInstance,
  cluster: ResourceInstance,
  subnet: ResourceInstance | undefined,
): boolean {
  const principal = principalOf(assignment.argument("principal_id")?.value, cluster);
  if (!["cluster", "unknown"].includes(principal) || ROLE_WITHOUT_JOIN.test(roleOf(assignment) ?? ""))
    return false;
  const scope = assignment.argument("scope")?.value;
  const group = scope && groupOfScope(scope);
  const subnetsGroup = subnet?.argument("resource_group_name")?.value;
  if (group) return !subnetsGroup || !areDifferentGroups(group, subnetsGroup, assignment.instance);
  const target = attributeOf(scope)?.resource;
  if (target?.type !== SUBNET)
    return !/^azurerm_(public_ip|route_table|kubernetes_cluster)$/.test(target?.type ?? "");
  const names = [target, subnet].map(
    (each) => each && settledString(managedTwinOf(each).argument("name")?.value),
  );
  return names.includes(undefined) || names[0] === names[1];
}

function grantOn(release: Release, cluster: ResourceInstance, subnet: ResourceInstance) {
  const { source } = identityOf(cluster);
  return addGrant([release], (instance) => ({
    type: "azurerm_role_assignment",
    name: `${subnet.name}_network`,
    arguments: {
      scope: spell(instance, subnet, "id"),
      role_definition_name: plain(quoteString(NETWORK_ROLE)),
      principal_id: source && spell(instance, source.resource, source.attribute),
    },
  }));
}
