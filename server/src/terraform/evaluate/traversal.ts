import type { GetAttribute, Identifier, Index, Expression, Splat, SplatItem } from "../../hcl/ast.js";
import type { SourceFile } from "../../text/source.js";
import { access } from "../values/access.js";
import { mapAlternatives, withAlternatives, withoutAlternatives } from "../values/alternatives.js";
import { failedValue, listValue, numberValue, stringValue, unknownValue } from "../values/make.js";
import { Text } from "../values/text.js";
import { originOf, type Origin, type Value } from "../values/value.js";
import { evaluate } from "./evaluate.js";
import { expandLoop, withRest } from "./loop.js";
import { withBindings, type Scope } from "./scope.js";

/** No identifier has this name. */
const SPLAT_ITEM = "*";

type Step = GetAttribute | Index;

export function evaluateTraversal(
  node: Identifier | SplatItem | Step,
  file: SourceFile,
  scope: Scope,
): Value {
  const steps: Step[] = [];
  let root: Expression = node;
  for (; root.kind === "get-attribute" || root.kind === "index"; root = root.target) steps.push(root);
  steps.reverse();

  const { value, consumed } = evaluateRoot(root, steps, file, scope);
  return steps.slice(consumed - 1).reduce((target, step) => {
    const at = originOf(file, step);
    return scope.budget.spend(1, at) ?? access(target, keyOf(step, file, scope), at);
  }, value);
}

function evaluateRoot(root: Expression, steps: readonly Step[], file: SourceFile, scope: Scope) {
  if (root.kind !== "identifier" && root.kind !== "splat-item") {
    return { value: evaluate(root, file, scope), consumed: 1 };
  }
  const subject = root.kind === "identifier" ? root.name : SPLAT_ITEM;
  const names = [subject];
  let named: Expression = root;
  for (const step of steps) {
    if (step.kind === "index") break;
    names.push(step.name.text);
    named = step;
  }
  return (
    scope.resolve(names, originOf(file, named)) ?? {
      value: failedValue({ code: "bare-name", at: originOf(file, root), subject }),
      consumed: 1,
    }
  );
}

function keyOf(step: Step, file: SourceFile, scope: Scope): Value {
  if (step.kind === "index") return evaluate(step.key, file, scope);
  const span = file.span(step.name);
  return stringValue(Text.literal(step.name.text, span, "name"), span);
}

export function evaluateSplat(node: Splat, at: Origin, scope: Scope): Value {
  const each = (item: Value) =>
    evaluate(node.each, at.file, withBindings(scope, new Map([[SPLAT_ITEM, item]])));
  const splat = (target: Value): Value => {
    if (target.kind === "unknown" && target.reference && !target.alternatives) {
      // The first element stands for all, and keeps the reference.
      const sample = each(access(target, numberValue(0, at), at));
      return { ...unknownValue(at, [target]), alternatives: [listValue([sample], at)] };
    }
    if (target.kind === "list" || target.kind === "unknown") {
      return expandLoop(target, at, scope, (elements, rest) =>
        withRest(
          listValue(
            elements.map((element) => each(element.value)),
            at,
          ),
          rest,
        ),
      );
    }
    const items = target.kind === "null" ? [] : [each(withoutAlternatives(target))];
    const list = listValue(items, at, target.kind === "null" ? target.marks : undefined);
    return withAlternatives(list, mapAlternatives(target, splat));
  };
  return splat(evaluate(node.target, at.file, scope));
}
