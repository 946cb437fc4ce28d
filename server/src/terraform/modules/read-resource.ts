import { renderTemplate } from "../functions/files.js";
import { callFunction } from "../functions/index.js";
import { nullValue, unknownValue, withMarks } from "../values/make.js";
import { Mark } from "../values/marks.js";
import { originOf, type Origin, type Value } from "../values/value.js";
import type { Memo } from "./memo.js";
import { readPath } from "./read-path.js";
import type { ResourceInstance } from "./resource.js";
import { isSensitiveAttribute } from "./sensitive-attributes.js";

type Path = readonly (string | number)[];

const META_ARGUMENTS = new Set(["count", "for_each", "provider", "depends_on", "lifecycle"]);

/** What the code says about an attribute of a resource; undefined where the provider decides. */
export function readResource(resource: ResourceInstance, path: Path, memo: Memo): Value | undefined {
  const [name] = path;
  if (typeof name !== "string" || META_ARGUMENTS.has(name)) return undefined;
  const at = originOf(resource.declaration.file, resource.declaration.block);
  if (name === "id" && /^kubernetes_namespace(_v1)?$/.test(resource.type)) {
    return configuredAt(resource, ["metadata", 0, "name"]);
  }
  if (name === "rendered" && resource.type === "template_file") {
    return memo.get(`${resource.address}.rendered`, at, () => rendered(resource, at));
  }
  if (name === "content" && resource.mode === "data" && resource.type === "local_file") {
    return contentOnDisk(resource, at);
  }
  const value = configuredAt(resource, path);
  if (!isSensitiveAttribute(resource.type, name)) return value;
  return withMarks(value ?? unknownValue(at), Mark.sensitive);
}

function rendered(resource: ResourceInstance, origin: Origin): Value {
  const template = resource.argument("template")?.value ?? unknownValue(origin);
  const variables = resource.argument("vars")?.value ?? nullValue(origin);
  return renderTemplate(template, variables, { origin, scope: resource.scope });
}

/** A file that the run itself may write first is unknown, whatever is on disk now. */
function contentOnDisk(resource: ResourceInstance, origin: Origin): Value | undefined {
  const { declaration, scope } = resource;
  const name = resource.argument("filename")?.value;
  if (!name || name.reference?.target.mode === "resource" || declaration.attribute("depends_on"))
    return undefined;
  const content = callFunction("file", [name], { origin, scope });
  return content.kind === "string" ? content : undefined;
}

function configuredAt(resource: ResourceInstance, [name, ...rest]: Path): Value | undefined {
  const argument = resource.argument(String(name));
  const value = argument ? readPath(argument.value, rest) : readInBlock(resource, String(name), rest);
  // The provider fills in what is null.
  return value?.kind === "null" ? undefined : value;
}

/** Only arguments are read, never a block as a whole: the provider adds attributes to it. */
function readInBlock(resource: ResourceInstance, type: string, [index, ...rest]: Path): Value | undefined {
  if (typeof index !== "number" || rest.length === 0 || resource.hasUnknownBlocks(type)) return undefined;
  const block = resource.nested(type).filter(({ certain }) => certain)[index];
  const value = readPath(block?.object, rest);
  const isBlock = (value?.kind === "list" || value?.kind === "map") && value.origin.node?.kind === "block";
  return isBlock ? undefined : value;
}
