import type { Release } from "../../../helm/release.js";
import { SERVICE_IP_ANNOTATION } from "../../../knowledge/gcp.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { managedTwinOf } from "../cluster.js";
import { itemsOf, settingsNamed, type Setting } from "../setting.js";
import { selectorOf, staticServices } from "../static-service.js";
import { attributeOf } from "../trace.js";

export const CLUSTER = "google_container_cluster";
export const REGIONAL_ADDRESS = "google_compute_address";
export const GLOBAL_ADDRESS = "google_compute_global_address";

export interface AddressUse {
  readonly setting: Omit<Setting, "path">;
  readonly address: ResourceInstance;
}

/** The reserved addresses of a type that a release gives to Services. */
export function serviceAddresses(release: Release, type: string): AddressUse[] {
  const settings = [
    ...staticServices(release).map(selectorOf),
    ...settingsNamed(release, SERVICE_IP_ANNOTATION),
  ];
  return addressesIn(settings, type);
}

export function addressesIn(settings: readonly AddressUse["setting"][], type: string): AddressUse[] {
  return settings.flatMap((setting) =>
    itemsOf(setting.node).flatMap((item) => {
      const resource = attributeOf(item)?.resource;
      return resource?.type === type ? { setting, address: managedTwinOf(resource) } : [];
    }),
  );
}
