import { setValue } from "../../../helm/edit/value.js";
import type { Release } from "../../../helm/release.js";
import { BALANCER_TYPE_ANNOTATION, OLD_BALANCER_TYPE_ANNOTATION } from "../../../knowledge/gcp.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { defineRule } from "../../rule.js";
import { chartWrites, isSurelyAbsent } from "../absence.js";
import { clusterOf } from "../cluster.js";
import { settledString } from "../same-name.js";
import { placeOfSetting, settingIn, valueOf } from "../setting.js";
import { selectorOf, type StaticService, staticServices } from "../static-service.js";
import { addressFrom, noAddress } from "../wording.js";
import { deployerOf } from "./account.js";
import { addressesIn, CLUSTER, REGIONAL_ADDRESS } from "./address.js";
import { regionalAddressWith } from "./address-example.js";

/** The annotation however it is escaped, `loadBalancerClass`, and a chart's own switch. */
const MENTION = /load-?balancer-?(type|class)|^(is)?(internal|private)(lb|loadBalancer)?$/i;

export const gkeAddressType = defineRule({
  id: "gke-address-type",
  severity: "warning",
  docs: {
    what: "Finds internal Google addresses on an external load balancer, and the reverse.",
    why: `A Service's load balancer is external unless \`${BALANCER_TYPE_ANNOTATION}\` is \`Internal\`, and an address is external unless its \`address_type\` is \`INTERNAL\`. GKE refuses an address of the other type, so the Service stays pending and the release times out.`,
    bad: regionalAddressWith("address_type", "INTERNAL"),
    good: regionalAddressWith("address_type", "EXTERNAL"),
  },
  *checkRelease(release) {
    for (const service of staticServices(release)) {
      const [use] = addressesIn([selectorOf(service)], REGIONAL_ADDRESS);
      const type = use && typeOfAddress(use.address);
      const wanted = type && typeOfBalancer(release, service);
      if (!use || !wanted || wanted === type) continue;
      const place = placeOfSetting(release, use.setting);
      const cause = `${noAddress(release)}: ${addressFrom(release, use.address)} is ${type}, and the load balancer ${wanted}.`;
      if (wanted === "internal") {
        yield { ...place, message: `${cause} Reserve an address with address_type = "INTERNAL".` };
        continue;
      }
      const path = [...service.annotationsPath, BALANCER_TYPE_ANNOTATION];
      const edits = setValue(release, path, { expression: '"Internal"' }, { beside: service.selector });
      yield {
        ...place,
        message: `${cause} Set the ${BALANCER_TYPE_ANNOTATION} annotation to "Internal", or reserve an external address.`,
        fixes: [{ title: "Make the load balancer internal", safe: false, edits }],
      };
    }
  },
});

type Type = "internal" | "external";

function typeOfAddress(address: ResourceInstance): Type | undefined {
  const given = address.argument("address_type")?.value;
  if (given) return typeNamed(settledString(given));
  return address.mode === "resource" ? "external" : undefined;
}

function typeOfBalancer(release: Release, { annotationsPath }: StaticService): Type | undefined {
  const [annotation] = [BALANCER_TYPE_ANNOTATION, OLD_BALANCER_TYPE_ANNOTATION].flatMap(
    (key) => settingIn(release, annotationsPath, key) ?? [],
  );
  if (annotation) return typeNamed(settledString(valueOf(annotation.node)));
  // On plain machines, another controller may well take an internal address.
  const isGke = clusterOf(release, CLUSTER) ?? deployerOf(release);
  const isLocal = (release.chart.source?.kind ?? "local") === "local";
  const isAbsent =
    isGke &&
    isSurelyAbsent(release, [...annotationsPath, BALANCER_TYPE_ANNOTATION], MENTION, []) &&
    !(chartWrites(release, /^[^#\n]*(gke\.io|google\.com)\/(load-balancer-type|l4-regional)/m) ?? isLocal);
  return isAbsent ? "external" : undefined;
}

function typeNamed(name: string | undefined): Type | undefined {
  return (["internal", "external"] as const).find((type) => type === name?.toLowerCase());
}
