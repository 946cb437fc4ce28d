import type { Release } from "../../helm/release.js";
import { mayBeSet, nodeAt } from "../../helm/values/tree.js";
import { type WellKnownChart, wellKnownChart } from "../../knowledge/well-known-charts.js";
import { knownString } from "../../terraform/values/inspect.js";
import { resourcesAround } from "../cloud/trace.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";

const example = (resource: string, argument: string) =>
  `resource "helm_release" "keda" {\n  name       = "keda"\n  repository = "https://kedacore.github.io/charts"\n  chart      = "keda"\n  version    = "2.16.1"\n}\n\nresource "${resource}" "login" {\n  ${argument}\n\n  depends_on = [helm_release.keda]\n}\n`;
const MANIFEST = '{ apiVersion = "keda.sh/v1alpha1", kind = "TriggerAuthentication" }';

export const crdInSameApply = defineRule({
  id: "crd-in-same-apply",
  severity: "hint",
  docs: {
    what: "Finds a `kubernetes_manifest` whose CRD a release of the same configuration installs.",
    why: `\`kubernetes_manifest\` asks the cluster for the kind's schema during plan. On a new cluster the release is not installed yet, so plan fails with "no matches for kind", and \`depends_on\` does not help.

Put the object in a small chart or a \`kubectl_manifest\`, or apply it from a second state. This is a hint, since the code works once the CRD exists. It knows the API groups of well-known charts.`,
    bad: example("kubernetes_manifest", `manifest = ${MANIFEST}`),
    good: example("kubectl_manifest", `yaml_body = yamlencode(${MANIFEST})`),
  },

  *checkRelease(release, context) {
    const chart = wellKnownChart(release.chart.name);
    if (!chart?.apiGroups || !installsCrds(release, chart) || context.deployed(release)) return;
    const reported = new Set<unknown>();
    for (const manifest of resourcesAround(release.resource.instance, "kubernetes_manifest")) {
      const [group = ""] = knownString(manifest.read(["manifest", "apiVersion"]))?.split("/") ?? [];
      const { file, attribute } = manifest.declaration.attribute("manifest") ?? {};
      if (!file || !attribute || !chart.apiGroups.includes(group) || reported.has(attribute)) continue;
      // A manifest behind a switch that is off is the usual way to apply in two steps.
      if (manifest.presence === "off" || release.resource.presence === "off") continue;
      // Several of Argo's charts share one group.
      const kind = knownString(manifest.read(["manifest", "kind"]));
      if (chart.kinds && !chart.kinds.includes(kind ?? "")) continue;
      reported.add(attribute);
      const { instance, name } = release.resource;
      const modules =
        instance === manifest.instance ? [] : instance.callNames.map((call) => `module.${call}`);
      const installer = [...modules, `helm_release.${name}`].join(".");
      yield {
        at: file.span(attribute.name),
        message: `Plan will fail on a new cluster: kubernetes_manifest.${manifest.name} needs the CRDs of ${quoted(group)} at plan, and ${installer} installs them only at apply. Move the object into a chart, a kubectl_manifest or a second state.`,
      };
    }
  },
});

function installsCrds({ values }: Release, { crdsNeedOneOf }: WellKnownChart): boolean {
  const valueAt = (path: readonly string[]) => {
    const node = nodeAt(values, path);
    return node?.kind === "scalar" ? node.value : undefined;
  };
  if (crdsNeedOneOf) return crdsNeedOneOf.some((path) => mayBeSet(values, path) && valueAt(path) !== false);
  return [["installCRDs"], ["crds", "enabled"], ["crds", "install"]].every((path) => valueAt(path) !== false);
}
