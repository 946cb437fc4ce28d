import { setValue } from "../../../helm/edit/value.js";
import type { Release } from "../../../helm/release.js";
import { RESOURCE_GROUP_ANNOTATION } from "../../../knowledge/azure.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { toText } from "../../../terraform/values/convert.js";
import type { Span } from "../../../text/source.js";
import { defineRule, type Problem, type ProposedFix } from "../../rule.js";
import { quoted } from "../../wording.js";
import { cloudShownBy } from "../clouds.js";
import { placeOfSetting } from "../setting.js";
import { newVariable, type Spelling } from "../spelling.js";
import { selectorOf, type StaticService, staticServices } from "../static-service.js";
import { addressFrom, isWaiting, noAddress } from "../wording.js";
import { lacksGroupAnnotation, strayKeys } from "./annotation-presence.js";
import { GROUP_VARIABLE, groupExpressionOf, groupFromCaller } from "./group-expression.js";
import { addressSourceOf, mayBeInternal } from "./public-ip.js";
import { groupsIn, placeOfGroup } from "./resource-group.js";

const ANNOTATION = "the azure-load-balancer-resource-group annotation";

const example = (annotation: string) => `resource "azurerm_resource_group" "network" {
  name     = "network"
  location = "westeurope"
}

resource "azurerm_public_ip" "ingress" {
  name                = "ingress"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.network.name
  allocation_method   = "Static"
}

resource "helm_release" "ingress" {
  name       = "ingress"
  repository = "https://charts.example.com"
  chart      = "ingress"
  version    = "1.2.3"

  values = [yamlencode({
    service = {
      loadBalancerIP = azurerm_public_ip.ingress.ip_address${annotation}
    }
  })]
}
`;

export const aksResourceGroupAnnotation = defineRule({
  id: "aks-resource-group-annotation",
  severity: "error",
  docs: {
    what: "Finds Services whose static Azure IP lies outside the node resource group, where AKS does not look.",
    why: [
      `AKS looks for a Service's public IP in the node resource group, unless the annotation \`${RESOURCE_GROUP_ANNOTATION}\` names another group. When it finds none, the Service stays pending and the release times out.`,
      "The cluster's identity also needs the Network Contributor role on that group. An IP in the node resource group needs neither.",
      "The finding is a hint where the code does not show which group holds the IP, or which is the node resource group.",
    ].join("\n\n"),
    bad: example(""),
    good: example(`
      annotations = {
        "${RESOURCE_GROUP_ANNOTATION}" = azurerm_public_ip.ingress.resource_group_name
      }`),
  },
  *checkRelease(release) {
    for (const service of unannotatedServices(release)) {
      const source = addressSourceOf(release, service);
      if (source.kind === "public-ip") yield* checkPublicIp(release, service, source.ip, source.isCertain);
      if (source.kind !== "untraced" || cloudShownBy(release) !== "azure") continue;
      yield {
        ...placeOfSetting(release, selectorOf(service)),
        severity: "hint",
        message: `The Service gets no address unless this IP is in the node resource group, the only place where AKS looks. If it is in another group, add ${ANNOTATION}.`,
        fixes: choicesOfGroup(release, service),
      };
    }
  },
  *offer(release) {
    for (const service of unannotatedServices(release)) {
      const cloud = cloudShownBy(release);
      if (cloud === "azure" || cloud === "other" || addressSourceOf(release, service).kind !== "untraced")
        continue;
      yield {
        at: entryOf(service) ?? lineOf(placeOfSetting(release, selectorOf(service)).at),
        fixes: choicesOfGroup(release, service),
      };
    }
  },
});

function unannotatedServices(release: Release): StaticService[] {
  const services = staticServices(release);
  return services.filter((service) => {
    const others = services.filter((other) => other !== service);
    return !mayBeInternal(release, service) && lacksGroupAnnotation(release, service, others);
  });
}

function checkPublicIp(
  release: Release,
  service: StaticService,
  ip: ResourceInstance,
  isCertain: boolean,
): Problem[] {
  const group = ip.argument("resource_group_name")?.value;
  const place = group && placeOfGroup(group, release.resource.instance);
  if (!group || place === "node-group") return [];

  const reference = groupExpressionOf(release, ip, isCertain);
  const fixes = reference
    ? [addAnnotation(release, service, reference)]
    : [...(isCertain ? passingOfGroup(release, service, ip) : []), ...choicesOfGroup(release, service)];
  const address = addressFrom(release, ip);
  // Each caller can have a name of its own, which would repeat the finding.
  const text = ip.instance.caller ? undefined : toText(group);
  const known = text?.isKnown && text.length > 0 ? quoted(text) : undefined;
  if (place === "unknown") {
    const message = `The Service gets no address unless ${known ?? `the group of ${address}`} is the node resource group, the only place where AKS looks for ${known ? address : "it"}. If it is not, add ${ANNOTATION}.`;
    return [{ ...placeOfSetting(release, selectorOf(service)), severity: "hint", message, fixes }];
  }
  const waits = isWaiting(release);
  const message = `${noAddress(release)}: AKS looks for ${address} in the node resource group, but it is in ${known ?? "another group"}. Add ${ANNOTATION}${besideStray(release, service)}.`;
  return [
    {
      ...placeOfSetting(release, selectorOf(service)),
      severity: waits && isCertain ? "error" : "warning",
      message,
      fixes,
    },
  ];
}

function besideStray(release: Release, service: StaticService): string {
  const [stray] = strayKeys(release, service);
  if (!stray) return "";
  const [parent, own] = [stray.slice(0, -1).join("."), service.annotationsPath.join(".")];
  return parent === own
    ? `: ${quoted(String(stray.at(-1)))} is not its key`
    : ` to ${quoted(own)}: under ${quoted(parent)} it does not reach the Service`;
}

function passingOfGroup(release: Release, service: StaticService, ip: ResourceInstance): ProposedFix[] {
  const passed = groupFromCaller(release, ip);
  const title = "Add the Azure resource group annotation, and pass the IP's group to this module";
  return passed ? [{ ...addAnnotation(release, service, passed), title, preferred: true }] : [];
}

/** Only the user knows which is right, so none is preferred. */
function choicesOfGroup(release: Release, service: StaticService): ProposedFix[] {
  const existing = groupsIn(release.resource.instance).map(({ address }) =>
    addAnnotation(release, service, { expression: `${address}.name`, edits: [] }),
  );
  const variable = newVariable(release.resource.declaration, GROUP_VARIABLE);
  const title = "Add the Azure resource group annotation, with a new variable";
  const added = variable ? [{ ...addAnnotation(release, service, variable), title }] : [];
  return [...existing, ...added].map((fix) => ({ ...fix, preferred: false }));
}

function addAnnotation(
  release: Release,
  service: StaticService,
  { expression, edits }: Spelling,
): ProposedFix {
  const path = [...service.annotationsPath, RESOURCE_GROUP_ANNOTATION];
  const added = setValue(release, path, { expression }, { beside: service.selector });
  // Unsafe: the controller starts to use another group, on which it needs a role.
  return {
    title: `Add the Azure resource group annotation: ${expression}`,
    safe: false,
    edits: added && [...added, ...edits],
  };
}

function entryOf({ selector: { input } }: StaticService): Span | undefined {
  return input.form === "entry" ? input.object.origin : undefined;
}

function lineOf({ file, start }: Span): Span {
  return file.span(file.lineRangeAt(start));
}
