import { literalString } from "../../hcl/query.js";
import { CLUSTER_MODULES, type ClusterModule } from "../../knowledge/cluster-modules.js";
import type { Declaration } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import { access } from "../../terraform/values/access.js";
import { numberValue, stringValue } from "../../terraform/values/make.js";
import { originOf, type Reference, type Value } from "../../terraform/values/value.js";
import { oncePer } from "../../text/once.js";
import { attributeOf, resourcesAround, type AttributeRead } from "./trace.js";
import { addressOfCall, isReadBy, sourceOf, unreadCallsAround } from "./unread-modules.js";

/** The call of a published module that is not installed, read as the cluster that it makes. */
interface PublishedCluster extends ResourceInstance {
  readonly published: ClusterModule;
}

/** As `resourcesAround`, with the clusters that published modules make. */
export function resourcesOrModulesAround(instance: ModuleInstance, type: string): ResourceInstance[] {
  const published = publishedAround(instance).filter((cluster) => cluster.type === type);
  return [...resourcesAround(instance, type), ...published];
}

/** As `attributeOf`, and also through the outputs of a published cluster module. */
export function attributeAround(
  instance: ModuleInstance,
  value: Value | undefined,
): AttributeRead | undefined {
  return attributeOf(value) ?? clusterAttributeAt(instance, value?.reference);
}

/** The attribute that a reference to an output of a published cluster module stands for. */
export function clusterAttributeAt(
  instance: ModuleInstance,
  reference: Reference | undefined,
): AttributeRead | undefined {
  if (reference?.target.mode !== "module") return undefined;
  const resource = publishedAround(instance).find((cluster) => isReadBy(cluster, reference));
  const [output, ...rest] = reference.path;
  const [, path] = Object.entries(resource?.published.outputs ?? {}).find(([name]) => name === output) ?? [];
  return resource && path && { resource, path: [...path, ...rest] };
}

/** How a resource's own module writes an attribute of it. Undefined where a published module has no such output. */
export function ownReferenceTo(resource: ResourceInstance, attribute: string): string | undefined {
  if (!isPublished(resource)) return `${resource.address}.${attribute}`;
  for (const [output, path] of Object.entries(resource.published.outputs)) {
    const given = path.join(".").replace(/\.(\d+)/g, "[$1]");
    if (attribute === given || attribute.startsWith(`${given}.`))
      return `${resource.address}.${output}${attribute.slice(given.length)}`;
  }
  return undefined;
}

export function isPublished(resource: ResourceInstance): resource is PublishedCluster {
  return "published" in resource;
}

function publishedAround({ root }: ModuleInstance): readonly PublishedCluster[] {
  return publishedUnder(root);
}

const publishedUnder = oncePer((root: ModuleInstance) =>
  unreadCallsAround(root, (call) => !!clusterModuleOf(call)).flatMap((call) => {
    const published = clusterModuleOf(call.declaration);
    return published ? asCluster(call, published) : [];
  }),
);

function clusterModuleOf(call: Declaration): ClusterModule | undefined {
  const source = sourceOf(call);
  const published = CLUSTER_MODULES.find((module) => module.source.test(source));
  if (!published) return undefined;
  const version = literalString(call.attribute("version")?.attribute.value);
  const major = Number(/\d+/.exec(version ?? source.replace(/.*?(\?ref=|$)/, ""))?.[0] ?? Infinity);
  return major >= published.firstMajor ? published : undefined;
}

function asCluster(call: ResourceInstance, published: ClusterModule): PublishedCluster {
  const { file, block } = call.declaration;
  const argument = (name: string) =>
    (published.inputs[name] ?? []).flatMap(([input, ...steps]) => {
      const given = call.argument(String(input));
      if (!given || given.value.kind === "null") return [];
      const keys = steps.map((step) =>
        typeof step === "number" ? numberValue(step, given.site) : stringValue(step, given.site),
      );
      return {
        ...given,
        value: keys.reduce<Value>((value, key) => access(value, key, given.site), given.value),
      };
    })[0];
  return {
    ...call,
    published,
    type: published.type,
    address: addressOfCall(call),
    argument,
    read(path) {
      const byDefault = published.defaults[path.join(".")];
      const given = argument(path.join("."))?.value;
      return given ?? (byDefault === undefined ? undefined : stringValue(byDefault, originOf(file, block)));
    },
  };
}
