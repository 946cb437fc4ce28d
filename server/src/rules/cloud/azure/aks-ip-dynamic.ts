import { defineRule } from "../../rule.js";
import { changeArgument } from "../grant-edits.js";
import { settledString } from "../same-name.js";
import { placeOfSetting } from "../setting.js";
import { plain } from "../spelling.js";
import { selectorOf } from "../static-service.js";
import { addressFrom } from "../wording.js";
import { aksExample } from "./example.js";
import { declaredIpUses } from "./public-ip.js";

export const aksIpDynamic = defineRule({
  id: "aks-ip-dynamic",
  severity: "warning",
  docs: {
    what: "Finds Services that are given the address of a dynamically allocated Azure IP.",
    why: "A dynamic IP has no `ip_address` until it is attached. The release gets an empty string, so AKS gives the Service some other address.",
    bad: aksExample({ ip: { allocation_method: '"Dynamic"' } }),
    good: aksExample(),
  },
  *checkRelease(release) {
    for (const { service, ip } of declaredIpUses(release)) {
      const method = ip.argument("allocation_method");
      if (!method || service.attribute !== "ip_address" || settledString(method.value) !== "Dynamic")
        continue;
      const edits = changeArgument(ip, "allocation_method", plain('"Static"'));
      yield {
        at: method.site,
        via: placeOfSetting(release, selectorOf(service)).at,
        message: `The Service does not get ${addressFrom(release, ip)}: a dynamic IP has no address until it is attached, so the release is given an empty one. Make it "Static".`,
        fixes: [{ title: 'Set allocation_method = "Static"', safe: false, edits }],
      };
    }
  },
});
