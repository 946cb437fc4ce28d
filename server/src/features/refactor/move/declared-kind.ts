import type { Expression } from "../../../hcl/ast.js";
import { readType } from "../../../terraform/evaluate/type.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import type { Type } from "../../../terraform/values/type.js";

/** The primitive type that a variable's declaration gives to `var.a` or `var.a.b[0]`. */
export function declaredKind(
  node: Expression,
  instance: ModuleInstance,
): "string" | "number" | "bool" | undefined {
  const kind = declaredType(node, instance)?.kind;
  return kind === "string" || kind === "number" || kind === "bool" ? kind : undefined;
}

function declaredType(node: Expression, instance: ModuleInstance): Type | undefined {
  if (node.kind !== "get-attribute" && node.kind !== "index") return undefined;
  const name = node.kind === "get-attribute" ? node.name.text : "";
  if (node.target.kind === "identifier") {
    const written = instance.module.find("variable", name)?.attribute("type");
    return written && readType(written.attribute.value, written.file, instance.scope);
  }
  const outer = declaredType(node.target, instance);
  if (outer?.kind === "object") return outer.attributes.get(name)?.type;
  return outer && "element" in outer ? outer.element : undefined;
}
