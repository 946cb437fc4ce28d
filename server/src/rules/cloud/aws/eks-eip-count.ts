import type { Release } from "../../../helm/release.js";
import type { ValuesNode } from "../../../helm/values/node.js";
import { EIP_ANNOTATION, SUBNET_OUTPUT, SUBNETS_ANNOTATION, VPC_MODULE } from "../../../knowledge/aws.js";
import { toText } from "../../../terraform/values/convert.js";
import { counted } from "../../../text/phrases.js";
import { defineRule } from "../../rule.js";
import { settledString } from "../same-name.js";
import { itemsOf, placeOfSetting, settingIn, settingsNamed, valueOf } from "../setting.js";
import { attributeOf, listJoinedIn } from "../trace.js";
import { isReadBy, sourceOf, unreadCallsAround } from "../unread-modules.js";
import { noAddress } from "../wording.js";

const example = (count: number) => `resource "aws_eip" "ingress" {
  count = ${count}
}

resource "helm_release" "ingress" {
  name  = "ingress"
  chart = "oci://registry.example.com/ingress:1.2.3"

  values = [<<-YAML
    service:
      annotations:
        ${SUBNETS_ANNOTATION}: public-a,public-b,public-c
        ${EIP_ANNOTATION}: \${join(",", aws_eip.ingress[*].id)}
  YAML
  ]
}
`;

export const eksEipCount = defineRule({
  id: "eks-eip-count",
  severity: "warning",
  docs: {
    what: "Finds network load balancers with more or fewer Elastic IPs than subnets.",
    why: "The controller wants exactly one allocation for each subnet, and otherwise creates no load balancer. The lists are compared only where the code shows the length of both.",
    bad: example(2),
    good: example(3),
  },
  *checkRelease(release) {
    if (release.error) return;
    for (const setting of settingsNamed(release, EIP_ANNOTATION)) {
      const subnets = settingIn(release, setting.path.slice(0, -1), SUBNETS_ANNOTATION);
      const [given, wanted] = [
        lengthOf(setting.node),
        subnets && (lengthOf(subnets.node) ?? lengthFromModule(release, subnets.node)),
      ];
      if (!given || !wanted || given === wanted) continue;
      yield {
        ...placeOfSetting(release, setting),
        message: `${noAddress(release)}: the load balancer has ${counted(wanted, "subnet")} and ${counted(given, "Elastic IP")}. Give it one Elastic IP for each subnet.`,
      };
    }
  },
});

/** Undefined where an unknown part may hold commas of its own. */
function lengthOf(node: ValuesNode): number | undefined {
  const written = node.input.form === "entry" ? node.input.object.members.get("value")?.value : undefined;
  // A bare comma in `set` cuts a list short, which has a finding of its own.
  if (written && /(?<!\\),/.test(toText(written)?.chars ?? "")) return undefined;
  const items = itemsOf(node);
  const isCountable = items.every((item) => {
    const read = attributeOf(item);
    const isSingle = read && /^aws_(eip|subnet|default_subnet)$/.test(read.resource.type);
    return isSingle || /^[^{}]+$/.test(settledString(item) ?? "");
  });
  return isCountable ? items.length : undefined;
}

/** For all the subnets of one kind that the published module for networks makes. */
function lengthFromModule(release: Release, node: ValuesNode): number | undefined {
  const reference = listJoinedIn(valueOf(node))?.reference;
  const output = reference?.path.join() ?? "";
  if (!reference || !SUBNET_OUTPUT.test(output)) return undefined;
  const ranges = unreadCallsAround(release.resource.instance, (call) => VPC_MODULE.test(sourceOf(call)))
    .find((call) => isReadBy(call, reference))
    ?.argument(output)?.value;
  return ranges?.kind === "list" && !ranges.rest?.length ? ranges.items.length : undefined;
}
