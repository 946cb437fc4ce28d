import { REGIONAL_ADDRESS } from "./address.js";

/** A cluster in europe-west1, and a release that takes the address `ingress` of a type. */
export function addressExample(type: string, region?: string): string {
  return `resource "google_container_cluster" "main" {
  name     = "main"
  location = "europe-west1-b"
}

resource "${type}" "ingress" {
  ${region ? `name   = "ingress"\n  region = "${region}"` : 'name = "ingress"'}
}

resource "helm_release" "ingress" {
  name  = "ingress"
  chart = "oci://registry.example.com/ingress:1.2.3"

  set = [{ name = "service.loadBalancerIP", value = ${type}.ingress.address }]
}
`;
}

/** The same with a regional address that has one more argument. */
export function regionalAddressWith(argument: string, value: string): string {
  return addressExample(REGIONAL_ADDRESS).replace(
    'name = "ingress"',
    `${"name".padEnd(argument.length)} = "ingress"\n  ${argument} = "${value}"`,
  );
}
