import type { Value } from "./abstract-value.js";
import type { Site } from "./chart-reads.js";
import type { Guard } from "./demands.js";
import type { Frame } from "./frame.js";
import type { Heap } from "./heap.js";
import type { ReadNode } from "./read-node.js";
import type { Expression } from "./template/syntax.js";

export interface GuardScene {
  readonly frame: Frame;
  readonly heap: Heap;
  readonly site: Site;
}

/** What must all hold for the condition to be `truth`. */
export function guardsOf(condition: Expression, truth: boolean, scene: GuardScene): Guard[] {
  const { site } = scene;
  if (condition.kind !== "call") {
    const node = soleNodeOf(plainValueOf(condition, scene), scene.heap);
    return [node && { node, state: truth ? "truthy" : "falsy", site }];
  }
  const { name, args } = condition;
  const [first, second] = args;
  if ((name === "not" || name === "empty") && first) return guardsOf(first, !truth, scene);
  if (name === (truth ? "and" : "or")) return args.flatMap((arg) => guardsOf(arg, truth, scene));
  if (name === "hasKey" && truth && first && second?.kind === "literal") {
    const node = soleNodeOf(
      plainValueOf({ kind: "field", of: first, name: String(second.value) }, scene),
      scene.heap,
    );
    return [node && { node, state: "present", site }];
  }
  return [undefined];
}

/** The one place in the user's values that the value is sure to come from. */
export function soleNodeOf(value: Value, heap: Heap): ReadNode | undefined {
  const [only, ...others] = heap.layers(value);
  return only?.kind === "reference" && others.length === 0 ? only.node : undefined;
}

/** Evaluates only what has no effects, as the interpreter has been through it already. */
export function plainValueOf(expression: Expression, scene: Omit<GuardScene, "site">): Value {
  if (expression.kind === "variable") return scene.frame.get(expression.name);
  return expression.kind === "field"
    ? scene.heap.field(plainValueOf(expression.of, scene), expression.name)
    : [];
}
