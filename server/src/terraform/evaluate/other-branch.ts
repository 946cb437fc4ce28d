import type { Expression } from "../../hcl/ast.js";
import { descendants, traversalNames } from "../../hcl/query.js";
import { access } from "../values/access.js";
import { stringValue } from "../values/make.js";
import { hasMark, Mark } from "../values/marks.js";
import type { Value } from "../values/value.js";
import { withResolver, type Scope } from "./scope.js";

/**
 * The scope for code that a condition's defaults do not lead to. It runs only when what the condition tests is
 * something else, so there those defaults are unknown.
 */
export function scopeOfOtherBranch(condition: Expression, scope: Scope): Scope {
  return withResolver(scope, (names, at) => {
    const resolved = scope.resolve(names, at);
    if (!resolved || !testedBy(condition).has(names.join("."))) return resolved;
    const value = names
      .slice(resolved.consumed)
      .reduce((target, name) => access(target, stringValue(name, at), at), resolved.value);
    const unknown = withoutDefault(value);
    return unknown ? { value: unknown, consumed: names.length } : resolved;
  });
}

/** An empty default stays, as its mark already says that callers replace it. */
function withoutDefault(value: Value): Value | undefined {
  const { kind, origin, marks, reference } = value;
  const isPrimitive = kind === "bool" || kind === "number" || kind === "string";
  if (!isPrimitive || !hasMark(value, Mark.assumed) || hasMark(value, Mark.placeholder)) return undefined;
  return { kind: "unknown", type: { kind }, origin, marks, reference };
}

const testedByCondition = new WeakMap<Expression, ReadonlySet<string>>();

/** The traversals in a condition, such as `var.a.b`. */
function testedBy(condition: Expression): ReadonlySet<string> {
  let tested = testedByCondition.get(condition);
  if (!tested) {
    tested = new Set(Array.from(descendants(condition), (node) => traversalNames(node).join(".")));
    testedByCondition.set(condition, tested);
  }
  return tested;
}
