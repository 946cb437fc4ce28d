import type { For } from "../../hcl/ast.js";
import type { Element } from "../values/access.js";
import { invalidValue, listValue, mapValue, withMarks } from "../values/make.js";
import { Mark, type Marks } from "../values/marks.js";
import { originOf, type Member, type Origin, type UnknownValue, type Value } from "../values/value.js";
import { decide } from "./conditional.js";
import { evaluate } from "./evaluate.js";
import { bindElement, expandLoop, withRest } from "./loop.js";
import { makeMember } from "./object.js";
import type { Scope } from "./scope.js";

export function evaluateFor(node: For, at: Origin, scope: Scope): Value {
  return expandLoop(evaluate(node.collection, at.file, scope), at, scope, (elements, rest) =>
    collect(node, elements, rest, at, scope),
  );
}

function collect(
  node: For,
  elements: readonly Element[],
  inherited: readonly UnknownValue[],
  at: Origin,
  outer: Scope,
): Value {
  const items: Value[] = [];
  const members: Member[] = [];
  const rest = [...inherited];
  const site = originOf(at.file, node.value);
  let marks: Marks = Mark.none;
  for (const element of elements) {
    const scope = bindElement(node, element, outer);
    const decision = node.condition && decide(node.condition, at.file, scope);
    if (decision?.truth === false) {
      marks |= decision.marks;
      continue;
    }
    const value = withMarks(evaluate(node.value, at.file, scope), decision?.marks ?? Mark.none);
    const member = node.key && makeMember(evaluate(node.key, at.file, scope), value, site);
    if (decision?.unknown) {
      rest.push({ ...decision.unknown, alternatives: [alone(node, value, member, at)] });
    } else if (!member) items.push(value);
    else if ("kind" in member) rest.push(member);
    else members.push(member);
  }
  if (!node.key) return withRest(listValue(items, at, marks), rest);
  const map = mapValue(node.groups ? grouped(members, at) : members, at, marks);
  if (node.groups || map.members.size === members.length) return withRest(map, rest);
  return invalidValue(at, "two elements give the same key", [map]);
}

/** The result if this were the only element. */
function alone(node: For, value: Value, member: Member | UnknownValue | undefined, at: Origin): Value {
  if (!member) return listValue([value], at);
  if ("kind" in member) return member;
  return mapValue(node.groups ? grouped([member], at) : [member], at);
}

function grouped(members: readonly Member[], at: Origin): Member[] {
  const groups = new Map<string, { first: Member; values: Value[] }>();
  for (const member of members) {
    const group = groups.get(member.key.chars);
    if (group) group.values.push(member.value);
    else groups.set(member.key.chars, { first: member, values: [member.value] });
  }
  return Array.from(groups.values(), ({ first, values }) => ({
    key: first.key,
    value: listValue(values, at),
  }));
}
