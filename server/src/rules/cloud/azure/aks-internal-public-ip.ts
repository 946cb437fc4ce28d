import { removeValue } from "../../../helm/edit/value.js";
import { INTERNAL_ANNOTATION } from "../../../knowledge/azure.js";
import { defineRule } from "../../rule.js";
import { placeOfSetting, settingIn } from "../setting.js";
import { selectorOf, staticServices } from "../static-service.js";
import { addressFrom, noAddress } from "../wording.js";
import { aksExample } from "./example.js";
import { addressSourceOf } from "./public-ip.js";

export const aksInternalPublicIp = defineRule({
  id: "aks-internal-public-ip",
  severity: "warning",
  docs: {
    what: "Finds internal Azure load balancers that are given a public IP.",
    why: `With \`${INTERNAL_ANNOTATION}\` set to \`true\`, the address must be a free one in the nodes' subnet, or in the subnet that an annotation names. An \`azurerm_public_ip\` is neither.`,
    bad: aksExample({ annotations: { [`"${INTERNAL_ANNOTATION}"`]: '"true"' } }),
    good: aksExample(),
  },
  *checkRelease(release) {
    for (const service of staticServices(release)) {
      const internal = settingIn(release, service.annotationsPath, INTERNAL_ANNOTATION);
      if (internal?.node.kind !== "scalar" || String(internal.node.value) !== "true") continue;
      const source = addressSourceOf(release, service);
      if (source.kind !== "public-ip" || !source.isCertain) continue;
      const consequence =
        service.attribute === "name" ? "The Service gets no public address" : noAddress(release);
      const edits = removeValue(release, internal.path, internal.node);
      yield {
        ...placeOfSetting(release, selectorOf(service)),
        message: `${consequence}: its load balancer is internal, and ${addressFrom(release, source.ip)} is public. Give it an address from the subnet, or remove the azure-load-balancer-internal annotation.`,
        // Only the user knows whether the Service may face the internet.
        fixes: [{ title: "Make the load balancer public", safe: false, preferred: false, edits }],
      };
    }
  },
});
