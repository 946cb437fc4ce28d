import { quoteString } from "../../../hcl/edit/quote.js";
import { setValue } from "../../../helm/edit/value.js";
import { TIER_ANNOTATION } from "../../../knowledge/gcp.js";
import { defineRule } from "../../rule.js";
import { isSurelyAbsent } from "../absence.js";
import { settledString } from "../same-name.js";
import { placeOfSetting, settingIn, valueOf } from "../setting.js";
import { selectorOf, staticServices } from "../static-service.js";
import { addressFrom, noAddress } from "../wording.js";
import { addressesIn, REGIONAL_ADDRESS } from "./address.js";
import { regionalAddressWith } from "./address-example.js";

export const gkeAddressTier = defineRule({
  id: "gke-address-tier",
  severity: "warning",
  docs: {
    what: "Finds Services whose network tier is not that of their reserved Google address.",
    why: `A load balancer is in the Premium tier unless \`${TIER_ANNOTATION}\` says otherwise, and takes only an address of its own tier. An address without \`network_tier\` is not compared, since a project can change the default.`,
    bad: regionalAddressWith("network_tier", "STANDARD"),
    good: regionalAddressWith("network_tier", "PREMIUM"),
  },
  *checkRelease(release) {
    for (const service of staticServices(release)) {
      const [use] = addressesIn([selectorOf(service)], REGIONAL_ADDRESS);
      const own = tierOf(settledString(use?.address.argument("network_tier")?.value));
      if (!use || !own) continue;
      const path = [...service.annotationsPath, TIER_ANNOTATION];
      const annotation = settingIn(release, service.annotationsPath, TIER_ANNOTATION);
      const byDefault = isSurelyAbsent(release, path, /network-tier/, []) ? "Premium" : undefined;
      const wanted = annotation ? tierOf(settledString(valueOf(annotation.node))) : byDefault;
      if (!wanted || wanted === own) continue;
      const edits = setValue(release, path, { expression: quoteString(own) }, { beside: service.selector });
      yield {
        ...placeOfSetting(release, annotation ?? use.setting),
        message: `${noAddress(release)}: ${addressFrom(release, use.address)} is in the ${own} tier, and the load balancer in ${wanted}. Set the ${TIER_ANNOTATION} annotation to ${own}.`,
        fixes: [{ title: `Put the load balancer in the ${own} tier`, safe: false, edits }],
      };
    }
  },
});

/** As the annotation spells it. */
function tierOf(name: string | undefined): string | undefined {
  return ["Premium", "Standard"].find((tier) => tier.toLowerCase() === name?.toLowerCase());
}
