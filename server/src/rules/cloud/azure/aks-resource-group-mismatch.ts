import { removeValue, setValue } from "../../../helm/edit/value.js";
import type { Release } from "../../../helm/release.js";
import { RESOURCE_GROUP_ANNOTATION } from "../../../knowledge/azure.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { defineRule, type ProposedFix } from "../../rule.js";
import { quoted } from "../../wording.js";
import { settledString } from "../same-name.js";
import { placeOfSetting, settingIn, valueOf, type Setting } from "../setting.js";
import { addressFrom, noAddress } from "../wording.js";
import { aksExample } from "./example.js";
import { groupExpressionOf } from "./group-expression.js";
import { publicIpUses } from "./public-ip.js";
import { areDifferentGroups, placeOfGroup } from "./resource-group.js";

export const aksResourceGroupMismatch = defineRule({
  id: "aks-resource-group-mismatch",
  severity: "warning",
  docs: {
    what: "Finds resource group annotations that name a group which does not hold the Service's static Azure IP.",
    why: `AKS looks for the IP only in the group that \`${RESOURCE_GROUP_ANNOTATION}\` names. When it is not there, the Service stays pending and the release times out. The cluster's own resource group is never its node resource group.`,
    bad: aksExample({
      annotations: { [`"${RESOURCE_GROUP_ANNOTATION}"`]: "azurerm_resource_group.cluster.name" },
    }),
    good: aksExample(),
  },
  *checkRelease(release) {
    const { instance } = release.resource;
    for (const { service, ip } of publicIpUses(release)) {
      const annotation = settingIn(release, service.annotationsPath, RESOURCE_GROUP_ANNOTATION);
      const named = annotation && valueOf(annotation.node);
      const group = ip.argument("resource_group_name")?.value;
      if (!annotation || !named || !group || !areDifferentGroups(named, group, instance)) continue;

      const [sought, holder] = [named, group].map((name) => {
        if (placeOfGroup(name, instance) === "node-group") return "the node resource group";
        const known = instance.caller ? undefined : settledString(name);
        return known && quoted(known);
      });
      const needsNone = placeOfGroup(group, instance) === "node-group";
      const edits = needsNone ? removeValue(release, annotation.path, annotation.node) : undefined;
      yield {
        ...placeOfSetting(release, annotation),
        message: `${noAddress(release)}: this annotation makes AKS look for ${addressFrom(release, ip)} in ${sought ?? "one group"}, but it is in ${holder === sought ? "another" : (holder ?? "another")}. ${needsNone ? "Remove the annotation" : "Name the group of the IP"}.`,
        fixes: edits
          ? [{ title: "Remove the annotation", safe: false, edits }]
          : renaming(release, annotation, ip),
      };
    }
  },
});

function renaming(release: Release, { path }: Setting, ip: ResourceInstance): ProposedFix[] {
  const group = groupExpressionOf(release, ip, true);
  const edits = group && setValue(release, path, { expression: group.expression });
  return edits ? [{ title: `Use ${group.expression}`, safe: false, edits: [...edits, ...group.edits] }] : [];
}
