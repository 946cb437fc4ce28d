import type { Release } from "../../helm/release.js";
import { inputSpan } from "../../helm/values/node.js";
import { nodeAt, walk } from "../../helm/values/tree.js";
import { findAnnotation } from "../../knowledge/annotations.js";
import { RESOURCE_GROUP_ANNOTATION } from "../../knowledge/azure.js";
import { rewriteText } from "../../terraform/rewrite.js";
import type { Edit } from "../../text/edit.js";
import { defineRule, type RuleContext } from "../rule.js";
import { quoted } from "../wording.js";
import { aksResourceGroupAnnotation } from "./azure/aks-resource-group-annotation.js";
import type { Setting } from "./setting.js";

const PREFIX = "service.beta.kubernetes.io";

/** Other controllers take such names under domains of their own, so only Kubernetes' domain counts. */
const NEAR_KEY = /^((?:[a-z]+\.)*(?:kubernetes|k8s)\.io)\/((?:azure|aws)-[a-z\d-]+)$/;

const example = (prefix: string) => `values = [<<-YAML
  service:
    annotations:
      ${prefix}/azure-load-balancer-internal: "true"
YAML
]`;

export const cloudAnnotationPrefix = defineRule({
  id: "cloud-annotation-prefix",
  severity: "warning",
  docs: {
    what: "Finds Azure and AWS load balancer annotations with the right name and the wrong prefix.",
    why: `The cloud's controller reads these annotations only under \`${PREFIX}\`. Kubernetes stores any other key without complaint, so the Service gets a load balancer as if the annotation were missing: a public one in place of an internal one, for example.

Nothing is reported where the right key is set too. Azure's resource group annotation is \`info\` here, since a Service that needs it is reported by \`aks-resource-group-annotation\`.`,
    bad: example("service.kubernetes.io"),
    good: example(PREFIX),
  },
  *checkRelease(release, context) {
    for (const setting of walk(release.values)) {
      const { path, node, key } = setting;
      const [written = "", prefix, name] = NEAR_KEY.exec(String(path.at(-1))) ?? [];
      if (!key?.span || !prefix || findAnnotation(written)) continue;
      // An escaped dot before the right prefix is a fault of the `set` name.
      if (prefix.endsWith(`.${PREFIX}`)) continue;
      const meant = `${PREFIX}/${name}`;
      if (!findAnnotation(meant) || nodeAt(release.values, [...path.slice(0, -1), meant])) continue;
      if (meant === RESOURCE_GROUP_ANNOTATION && isExplained(release, context)) continue;
      yield {
        at: key.span,
        via: inputSpan(node.input),
        severity: meant === RESOURCE_GROUP_ANNOTATION ? "info" : "warning",
        message: `${quoted(written)} has no effect: the load balancer's controller reads ${name} only under ${PREFIX}. Change the prefix.`,
        fixes: [
          {
            title: `Change the prefix to ${PREFIX}`,
            safe: false,
            activates: true,
            edits: newPrefix(setting),
          },
        ],
      };
    }
  },
});

/** With a static address in another group, the missing annotation is the graver finding, and names this key. */
function isExplained(release: Release, context: RuleContext): boolean {
  const problems = [...(aksResourceGroupAnnotation.checkRelease?.(release, context) ?? [])];
  return problems.some(({ severity }) => severity !== "hint");
}

/** In a `set` name, the dots are escaped as they were. */
function newPrefix({ key }: Setting): Edit[] | undefined {
  const match = key && /[a-z][^/"']*(?=\/)/.exec(key.chars);
  if (!key || !match) return undefined;
  const [old] = match;
  const wanted = old.includes("\\.") ? PREFIX.replaceAll(".", "\\.") : PREFIX;
  return rewriteText(key, match.index, match.index + old.length, wanted);
}
