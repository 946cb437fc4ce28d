import type { Call } from "../../hcl/ast.js";
import { callFunction } from "../functions/index.js";
import { elementsOf } from "../values/access.js";
import { mapAlternatives, withAlternatives } from "../values/alternatives.js";
import { invalidValue, unknownValue, withMarks } from "../values/make.js";
import { Mark } from "../values/marks.js";
import type { Origin, Value } from "../values/value.js";
import { evaluate } from "./evaluate.js";
import type { Scope } from "./scope.js";
import { evaluateCan, evaluateTry } from "./try.js";

/** For these, any number of unknown arguments can be taken as one. */
const ASSOCIATIVE_FUNCTIONS = new Set(["merge", "concat"]);

export function evaluateCall(node: Call, at: Origin, scope: Scope): Value {
  const name = node.name.text.replace(/^core::/, "");
  if (name === "try") return evaluateTry(node.arguments, at, scope);
  if (name === "can") return evaluateCan(node.arguments, at, scope);
  const args = node.arguments.map((argument) => evaluate(argument, at.file, scope));
  const expanded = node.expandsLast ? args.pop() : undefined;
  if (!expanded) return callFunction(name, args, { origin: at, scope });
  return callExpanded(name, args, expanded, at, scope);
}

function callExpanded(name: string, args: readonly Value[], list: Value, at: Origin, scope: Scope): Value {
  const exceeded = scope.budget.spend(1, at);
  if (exceeded) return exceeded;
  const alternatives = mapAlternatives(list, (each) => callExpanded(name, args, each, at, scope));
  if (list.kind !== "list" && list.kind !== "unknown") {
    return invalidValue(at, `a ${list.kind} value cannot be expanded`, [list]);
  }
  const rest = list.kind === "list" ? (list.rest ?? []) : [list];
  const isAssociative = ASSOCIATIVE_FUNCTIONS.has(name);
  if (rest.length > 0 && (!isAssociative || (list.kind === "unknown" && args.length === 0))) {
    return { ...unknownValue(at, [...args, list]), alternatives };
  }
  const all = [
    ...args,
    ...(elementsOf(list) ?? []).map((element) => element.value),
    ...rest.map((part) => callExpanded(name, [], part, at, scope)),
  ];
  const result = withMarks(callFunction(name, all, { origin: at, scope }), list.marks & Mark.assumed);
  return list.kind === "list" ? withAlternatives(result, alternatives) : result;
}
