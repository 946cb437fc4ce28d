import type { ValuesNode } from "../../../helm/values/node.js";
import { AWS_INTERNAL_ANNOTATION, EIP_ANNOTATION, SCHEME_ANNOTATION } from "../../../knowledge/aws.js";
import { defineRule } from "../../rule.js";
import { settledString } from "../same-name.js";
import { itemsOf, placeOfSetting, settingIn, settingsNamed, valueOf } from "../setting.js";
import { isLoadBalancer } from "../static-service.js";
import { attributeOf } from "../trace.js";
import { noAddress } from "../wording.js";

const example = (scheme: string) => `values = [<<-YAML
  service:
    annotations:
      ${SCHEME_ANNOTATION}: ${scheme}
      ${EIP_ANNOTATION}: eipalloc-0a1b2c3d
YAML
]`;

export const eksEipInternal = defineRule({
  id: "eks-eip-internal",
  severity: "warning",
  docs: {
    what: "Finds Elastic IPs on an internal load balancer.",
    why: "Only an internet-facing network load balancer takes Elastic IPs, so the controller creates none. A scheme that is left out is not reported, since the controller's default can be changed.",
    bad: example("internal"),
    good: example("internet-facing"),
  },
  *checkRelease(release) {
    for (const { path, node } of settingsNamed(release, EIP_ANNOTATION)) {
      if (!isGiven(node) || !isLoadBalancer(release.values, path.slice(0, -2))) continue;
      const scheme = settingIn(release, path.slice(0, -1), SCHEME_ANNOTATION);
      const setting = scheme ?? settingIn(release, path.slice(0, -1), AWS_INTERNAL_ANNOTATION);
      if (!setting || settledString(valueOf(setting.node)) !== (scheme ? "internal" : "true")) continue;
      yield {
        ...placeOfSetting(release, setting),
        message: `${noAddress(release)}: an internal load balancer cannot have Elastic IPs. Make it internet-facing, or remove the aws-load-balancer-eip-allocations annotation.`,
      };
    }
  },
});

/** What a variable or a condition may leave empty is not. */
function isGiven(node: ValuesNode): boolean {
  return itemsOf(node).some((item) => settledString(item) ?? attributeOf(item));
}
