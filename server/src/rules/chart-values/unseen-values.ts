import type { Expression } from "../../hcl/ast.js";
import { allAttributes, descendants, literalString, traversalNames } from "../../hcl/query.js";
import type { Release } from "../../helm/release.js";
import { SET_KINDS } from "../../helm/set/entry.js";
import type { FileAttribute } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { originOf, type Value } from "../../terraform/values/value.js";
import type { Problem } from "../rule.js";

/** A finding that a value is missing, made `info` where the release is built to take more values than are at hand. */
export function unlessGivenLater(release: Release, problem: Problem): Problem {
  const hasEmptyItem =
    !release.resource.instance.caller &&
    release.documents.some(({ value }) => hasMark(value, Mark.placeholder));
  const source = sourceOfMoreValues(release) ?? (hasEmptyItem ? "the empty item of values" : undefined);
  return source
    ? { ...problem, severity: "info", message: `${problem.message} It may come through ${source}.` }
    : problem;
}

/** An empty variable of the root module, or a search for files, that leads to `values` or to a list of entries. */
function sourceOfMoreValues({ resource: { instance, declaration } }: Release): string | undefined {
  const lists = [
    ...["values", ...SET_KINDS].flatMap((name) => declaration.attribute(name) ?? []),
    ...SET_KINDS.flatMap((kind) => declaration.blocks(kind)).flatMap(({ file, block }) =>
      allAttributes(block.body).flatMap((attribute) =>
        attribute.name.text === "for_each" ? { file, attribute } : [],
      ),
    ),
  ];
  const pending = new Map(lists.map((found) => [found.attribute, { ...found, instance }]));
  const follow = (found: FileAttribute | undefined, where: ModuleInstance) => {
    if (found && !pending.has(found.attribute)) pending.set(found.attribute, { ...found, instance: where });
  };
  for (const { file, attribute, instance: here } of pending.values()) {
    // One member of an object, such as a cluster's name, brings no other keys.
    const narrowed = new Set<Expression>();
    for (const node of descendants(attribute.value)) {
      const member = memberRead(node);
      if (member && !GENERAL_PURPOSE.test(member.name) && traversalNames(member.target).length > 1)
        narrowed.add(member.target);
      if (node.kind === "call" && node.name.text === "fileset") return "fileset()";
      if (node.kind !== "get-attribute" || node.target.kind !== "identifier") continue;
      const [root, name] = [node.target.name, node.name.text];
      if (root === "local") follow(here.module.local(name), here);
      if (root !== "var") continue;
      if (here.caller) follow(here.caller.declaration.attribute(name), here.caller.instance);
      else if (!narrowed.has(node) && awaitsValues(name, here.variable(name, originOf(file, node))))
        return `var.${name}`;
    }
  }
  return undefined;
}

function memberRead(node: Expression): { target: Expression; name: string } | undefined {
  if (node.kind === "get-attribute") return { target: node.target, name: node.name.text };
  const name = node.kind === "index" ? literalString(node.key) : undefined;
  return node.kind === "index" && name !== undefined ? { target: node.target, name } : undefined;
}

const SINGLE_PURPOSE = /tags|labels|annotations|tolerations|selector|affinity|resources/i;
const GENERAL_PURPOSE = /values|yaml|config|settings|extra|override|additional|custom|^set/i;

function awaitsValues(name: string, value: Value | undefined): boolean {
  if (!value || !hasMark(value, Mark.assumed) || SINGLE_PURPOSE.test(name)) return false;
  const parts =
    value.kind === "map" ? [value, ...Array.from(value.members.values(), (it) => it.value)] : [value];
  return parts.some(
    (part) =>
      hasMark(part, Mark.placeholder) &&
      (part.kind === "map" || part.kind === "list" || GENERAL_PURPOSE.test(name)),
  );
}
