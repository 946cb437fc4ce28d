import { appendToArgument, setArgument } from "../../helm/edit/argument.js";
import type { Release } from "../../helm/release.js";
import { repetitionOf } from "../../terraform/modules/declaration.js";
import { dependsOn, type ResourceInstance } from "../../terraform/modules/resource.js";
import { fullAddress } from "../../terraform/modules/tree.js";
import { defineRule, type ProposedFix } from "../rule.js";
import { providerIdentity } from "./identity.js";
import { mayComeFromManifest, mayCreate, namespaceCreators, neededNamespace } from "./namespace-creators.js";

const example = (namespace: string) =>
  `resource "kubernetes_namespace_v1" "edge" {\n  metadata {\n    name = "edge"\n  }\n}\n\nresource "helm_release" "app" {\n  name      = "app"\n  chart     = "oci://registry.example.com/app:1.2.3"\n  namespace = ${namespace}\n}\n`;

export const namespaceNotReferenced = defineRule({
  id: "namespace-not-referenced",
  severity: "info",
  docs: {
    what: "Finds releases that Terraform may install before the resource that creates their namespace.",
    why: `Terraform orders resources by their references, and repeating a name is not one. The first apply on a new cluster is then a race, which the release can lose with 'namespaces "…" not found'.

Any chain of references or \`depends_on\` is accepted, also through module calls.`,
    bad: example('"edge"'),
    good: example("kubernetes_namespace_v1.edge.metadata[0].name"),
  },

  *checkRelease(release) {
    const { resource } = release;
    const namespace = neededNamespace(resource);
    const at = resource.argument("namespace")?.site;
    if (!namespace || !at) return;
    const possible = namespaceCreators(resource.instance).filter((each) => mayCreate(each, namespace));
    const creator = possible
      .filter(({ name, isCertain }) => isCertain && name === namespace)
      .map((each) => each.resource)
      .find((each) => each.type !== "helm_release" || providerIdentity(each) === providerIdentity(resource));
    if (!creator || possible.some((each) => dependsOn(resource, each.resource))) return;
    // What waits for the release cannot be what first makes its namespace.
    if (dependsOn(creator, resource)) return;
    if (mayComeFromManifest(resource.instance, (manifest) => dependsOn(resource, manifest))) return;
    yield {
      at,
      message: `The first apply can fail with a missing namespace: ${fullAddress(creator)} creates it, and nothing makes this release wait for that. ${remedyFor(resource, creator)}.`,
      fixes: fixesFor(release, creator),
    };
  },
});

/** A release that says `create_namespace = false` has chosen to leave that to the other. */
function canCreateToo(release: ResourceInstance, creator: ResourceInstance): boolean {
  return creator.type === "helm_release" && !release.argument("create_namespace");
}

function remedyFor(release: ResourceInstance, creator: ResourceInstance): string {
  if (canCreateToo(release, creator)) return "Set create_namespace = true here too";
  if (creator.instance !== release.instance)
    return "Take the name from that resource, or add depends_on to the module call";
  if (creator.declaration === release.declaration) return "Create the namespace in a resource of its own";
  return creator.type === "helm_release" ? "Add it to depends_on" : "Refer to that resource";
}

function fixesFor(release: Release, creator: ResourceInstance): ProposedFix[] {
  if (canCreateToo(release.resource, creator)) {
    const edits = setArgument(release, "create_namespace", "true");
    return [{ title: "Set create_namespace = true", safe: false, edits }];
  }
  if (creator.instance !== release.resource.instance || creator.declaration === release.resource.declaration)
    return [];
  const address = `${creator.type}.${creator.name}`;
  const isRepeated = ({ declaration }: ResourceInstance) => !!repetitionOf(declaration);
  // Names that are equal only here, by a default or in one instance, must stay apart.
  const isSameEverywhere =
    creator.type !== "helm_release" &&
    !isRepeated(creator) &&
    creator.presence === creator.instance.presence &&
    release.resource.argument("namespace")?.site.node?.kind === "template" &&
    [release.resource.argument("namespace")?.value, creator.read(["metadata", 0, "name"])].every(
      (value) => value?.kind === "string" && value.text.runs.every((run) => !run.via && !run.marks),
    );
  if (isSameEverywhere) {
    const edits = setArgument(release, "namespace", `${address}.metadata[0].name`);
    return [{ title: `Refer to ${address}`, safe: true, edits }];
  }
  return [
    {
      title: `Add ${address} to depends_on`,
      safe: true,
      edits: appendToArgument(release, "depends_on", address),
    },
  ];
}
