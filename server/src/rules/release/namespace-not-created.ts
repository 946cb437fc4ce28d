import { descendants, traversalNames } from "../../hcl/query.js";
import { setArgument } from "../../helm/edit/argument.js";
import { dependsOn } from "../../terraform/modules/depends-on.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import { toText } from "../../terraform/values/convert.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { textIdentity } from "./identity.js";
import { mayComeFromManifest, mayCreate, namespaceCreators, neededNamespace } from "./namespace-creators.js";

export const namespaceNotCreated = defineRule({
  id: "namespace-not-created",
  severity: "hint",
  docs: {
    what: "Finds releases in a namespace that nothing in the configuration creates.",
    why: `Helm does not create a namespace unless \`create_namespace\` is true, so on a new cluster the install fails with 'namespaces "…" not found'.

This is a hint, since namespaces are often made elsewhere. Write \`create_namespace = false\` to say so.`,
    bad: 'namespace = "edge"',
    good: 'namespace        = "edge"\ncreate_namespace = true',
  },

  *checkRelease(release, context) {
    const { resource } = release;
    const namespace = neededNamespace(resource);
    const argument = resource.argument("namespace");
    const text = argument && toText(argument.value);
    if (!namespace || !argument || !text?.isKnown || resource.argument("create_namespace")) return;
    if ((argument.value.reference?.target.mode ?? "variable") !== "variable") return;
    // The callers of a library choose the namespace, and make it.
    if (hasMark(text, Mark.assumed) && !resource.instance.isDeployable) return;
    if (namespaceCreators(resource.instance).some((creator) => mayCreate(creator, namespace))) return;
    if (waitsForUnseenCode(resource) || isUsedEarlier(resource, namespace) || context.deployed(release))
      return;
    if (mayComeFromManifest(resource.instance)) return;
    yield {
      at: argument.site,
      message: `Apply will fail unless the namespace ${quoted(text)} is made elsewhere: nothing in this configuration creates it. Set create_namespace = true.`,
      fixes: [
        {
          title: "Set create_namespace = true",
          // Helm then tries to create it, which an account that is limited to the namespace may not.
          safe: false,
          edits: setArgument(release, "create_namespace", "true"),
        },
      ],
    };
  },
});

/** A module, a script or another chart that the release waits for can make the namespace. */
function waitsForUnseenCode({
  declaration,
  instance,
}: Pick<ResourceInstance, "declaration" | "instance">): boolean {
  const list = declaration.attribute("depends_on")?.attribute.value;
  const types = list
    ? [...descendants(list)].map((node) => traversalNames(node).find((name) => name !== "resource"))
    : [];
  return (
    types.some((type) => /^(?:module|null_resource|terraform_data|helm_release)$/.test(type ?? "")) ||
    (!!instance.caller && waitsForUnseenCode(instance.caller))
  );
}

/** An object that is put there before the release shows that the namespace is made elsewhere. */
function isUsedEarlier(release: ResourceInstance, namespace: string): boolean {
  const { instance } = release;
  return instance.module
    .declarations("resource")
    .filter(({ block }) => block.labels[0]?.text.startsWith("kubernetes_"))
    .flatMap((declaration) => instance.resourcesOf(declaration))
    .some(
      (other) =>
        textIdentity(other.read(["metadata", 0, "namespace"])) === namespace && dependsOn(release, other),
    );
}
