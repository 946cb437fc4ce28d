import { dependsOn } from "../../../terraform/modules/resource.js";
import { defineRule } from "../../rule.js";
import { quoted } from "../../wording.js";
import { clusterOf } from "../cluster.js";
import { changeArgument } from "../grant-edits.js";
import { settledString } from "../same-name.js";
import { placeOfSetting } from "../setting.js";
import { copyOfArgument, spell } from "../spelling.js";
import { selectorOf } from "../static-service.js";
import { addressFrom } from "../wording.js";
import { aksExample } from "./example.js";
import { CLUSTER } from "./identity.js";
import { declaredIpUses } from "./public-ip.js";

export const aksIpRegion = defineRule({
  id: "aks-ip-region",
  severity: "warning",
  docs: {
    what: "Finds static Azure IPs in another region than the cluster.",
    why: "A load balancer and its public IPs are regional resources, so the Service is likely to stay pending. Only locations that the code spells out are compared, ignoring case and spaces. A new location replaces the IP, so its address changes.",
    bad: aksExample({ ip: { location: '"eastus"' } }),
    good: aksExample(),
  },
  *checkRelease(release) {
    for (const { service, ip } of declaredIpUses(release)) {
      const cluster = clusterOf(release, CLUSTER);
      const location = ip.argument("location");
      const [own, wanted] = [location, cluster?.argument("location")].map((it) => settledString(it?.value));
      if (!cluster || !location || !own || !wanted || regionKey(own) === regionKey(wanted)) continue;
      const reference = dependsOn(cluster, ip)
        ? copyOfArgument(ip.instance, cluster, "location")
        : spell(ip.instance, cluster, "location");
      yield {
        at: location.site,
        via: placeOfSetting(release, selectorOf(service)).at,
        message: `The Service is unlikely to get an address: ${addressFrom(release, ip)} is in ${quoted(own)}, and the cluster's load balancer in ${quoted(wanted)}. Create the IP in the cluster's region.`,
        fixes: [
          {
            title: "Use the cluster's location, which replaces the IP",
            safe: false,
            edits: changeArgument(ip, "location", reference),
          },
        ],
      };
    }
  },
});

/** Azure takes both "West Europe" and "westeurope". */
function regionKey(location: string): string {
  return location.replaceAll(" ", "").toLowerCase();
}
