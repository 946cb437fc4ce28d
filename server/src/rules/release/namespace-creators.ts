import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import { instancesAround } from "../../terraform/modules/tree.js";
import { toBool } from "../../terraform/values/convert.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE } from "../../terraform/values/text.js";
import { resourcesIn } from "../cloud/trace.js";
import { namespaceIdentity, textIdentity } from "./identity.js";

/** Something in the configuration that makes a namespace, or shows that it exists. */
export interface NamespaceCreator {
  readonly resource: ResourceInstance;
  /** As `textIdentity` gives it. */
  readonly name: string | undefined;
  /** False for a data source, and where a switch is not known to be on. */
  readonly isCertain: boolean;
}

const NAMESPACE_TYPES = ["kubernetes_namespace", "kubernetes_namespace_v1"];
const MANIFEST_TYPES = ["kubernetes_manifest", "kubectl_manifest"];
const BUILT_IN = /^(?:|default|kube-system|kube-public|kube-node-lease)$/;

const creatorsByRoot = new WeakMap<ModuleInstance, readonly NamespaceCreator[]>();

export function namespaceCreators({ root }: ModuleInstance): readonly NamespaceCreator[] {
  let creators = creatorsByRoot.get(root);
  if (!creators) creatorsByRoot.set(root, (creators = instancesAround(root).flatMap(creatorsIn)));
  return creators;
}

/** The namespace that has to exist before the release is installed. */
export function neededNamespace(release: ResourceInstance): string | undefined {
  const name = namespaceIdentity(release);
  return name === undefined || BUILT_IN.test(name) || mayCreateNamespace(release) ? undefined : name;
}

export function mayCreate({ name }: NamespaceCreator, namespace: string): boolean {
  if (name === undefined) return true;
  const hole = name.indexOf(HOLE);
  return hole < 0 ? name === namespace : namespace.startsWith(name.slice(0, hole));
}

function mayCreateNamespace(release: ResourceInstance): boolean {
  const value = release.argument("create_namespace")?.value;
  return !!value && (hasMark(value, Mark.assumed) || (value.kind !== "null" && toBool(value) !== false));
}

function creatorsIn(instance: ModuleInstance): NamespaceCreator[] {
  const namespaces = NAMESPACE_TYPES.flatMap((type) => resourcesIn(instance, type)).map((resource) => ({
    resource,
    name: textIdentity(resource.read(["metadata", 0, "name"])),
    isCertain: resource.mode === "resource" && resource.presence !== "off",
  }));
  const releases = instance
    .resources("resource", "helm_release")
    .filter(mayCreateNamespace)
    .map((resource) => {
      const creates = resource.argument("create_namespace")?.value;
      const isCertain = resource.presence === "on" && !!creates && toBool(creates) === true;
      return { resource, name: namespaceIdentity(resource), isCertain };
    });
  return [...namespaces, ...releases];
}

/** Whether a manifest that passes a test may be a namespace. Large ones are slow to evaluate, so ask this last. */
export function mayComeFromManifest(
  instance: ModuleInstance,
  counts: (manifest: ResourceInstance) => boolean = () => true,
): boolean {
  const mayBeNamespace = (manifest: ResourceInstance): boolean => {
    if (manifest.type === "kubernetes_manifest") {
      const kind = textIdentity(manifest.read(["manifest", "kind"]));
      return kind === undefined || kind === "Namespace" || kind.includes(HOLE);
    }
    const body = textIdentity(manifest.argument("yaml_body")?.value);
    return body === undefined || !body.includes("kind") || /kind"?: *"?Namespace\b/.test(body);
  };
  return instancesAround(instance).some((each) =>
    MANIFEST_TYPES.some((type) =>
      each.resources("resource", type).some((it) => counts(it) && mayBeNamespace(it)),
    ),
  );
}
