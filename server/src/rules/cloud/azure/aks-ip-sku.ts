import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { providerRequirements } from "../../../terraform/provider-version.js";
import { defineRule, type ProposedFix } from "../../rule.js";
import { clusterOf } from "../cluster.js";
import { changeArgument } from "../grant-edits.js";
import { settledString } from "../same-name.js";
import { placeOfSetting } from "../setting.js";
import { plain } from "../spelling.js";
import { selectorOf } from "../static-service.js";
import { addressFrom, noAddress } from "../wording.js";
import { aksExample } from "./example.js";
import { CLUSTER } from "./identity.js";
import { declaredIpUses } from "./public-ip.js";

type Sku = "Basic" | "Standard";

export const aksIpSku = defineRule({
  id: "aks-ip-sku",
  severity: "warning",
  docs: {
    what: "Finds static Azure IPs whose SKU is not that of the cluster's load balancer.",
    why: `Azure refuses the pair with \`PublicIPAndLBSkuDoNotMatch\`, and the release times out. A cluster has a Standard load balancer unless \`load_balancer_sku\` says otherwise. An IP without \`sku\` is Basic up to azurerm 3, and Standard from 4.0.

A new SKU replaces the IP, so its address changes. The finding is a hint where the code does not show the cluster.`,
    bad: aksExample({ ip: { sku: '"Basic"' } }),
    good: aksExample({ ip: { sku: '"Standard"' } }),
  },
  *checkRelease(release) {
    for (const { service, ip } of declaredIpUses(release)) {
      const sku = skuOfIp(ip);
      const balancer = skuOfBalancer(clusterOf(release, CLUSTER));
      const wanted = balancer ?? "Standard";
      if (!sku || sku === wanted) continue;
      const site = ip.argument("sku")?.site;
      const place = placeOfSetting(release, selectorOf(service));
      const cause = `${addressFrom(release, ip)} is ${sku}${site ? "" : " by this azurerm version's default"}`;
      // AKS no longer supports Basic load balancers, so there it is the cluster that should change.
      const remedy =
        wanted === "Standard" ? 'Set sku = "Standard"' : "Move the cluster to a Standard load balancer";
      yield {
        ...(site ? { at: site, via: place.at } : place),
        severity: balancer ? "warning" : "hint",
        message: balancer
          ? `${noAddress(release)}: ${cause}, and the cluster's load balancer is ${balancer}. ${remedy}.`
          : `${noAddress(release)} unless the cluster has a Basic load balancer: ${cause}. ${remedy}.`,
        fixes: wanted === "Standard" ? [{ ...standardSku(ip), preferred: !!balancer }] : [],
      };
    }
  },
});

function standardSku(ip: ResourceInstance): ProposedFix {
  const edits = changeArgument(ip, "sku", plain('"Standard"'));
  return { title: 'Set sku = "Standard", which replaces the IP', safe: false, edits };
}

function skuOfIp(ip: ResourceInstance): Sku | undefined {
  const given = ip.argument("sku")?.value;
  if (given || ip.mode === "data") return skuNamed(settledString(given));
  const { locked, constraints } = providerRequirements(ip.instance, "hashicorp/azurerm");
  const isOld = locked
    ? Number.parseInt(locked.version) < 4
    : constraints.some(
        (constraint) => !constraint.admits(4) && [2, 3].some((major) => constraint.admits(major)),
      );
  return isOld ? "Basic" : "Standard";
}

function skuOfBalancer(cluster: ResourceInstance | undefined): Sku | undefined {
  if (cluster?.mode !== "resource" || cluster.hasUnknownBlocks("network_profile")) return undefined;
  const given = cluster.read(["network_profile", 0, "load_balancer_sku"]);
  return given ? skuNamed(settledString(given)) : "Standard";
}

function skuNamed(name: string | undefined): Sku | undefined {
  return (["Basic", "Standard"] as const).find((sku) => sku.toLowerCase() === name?.toLowerCase());
}
