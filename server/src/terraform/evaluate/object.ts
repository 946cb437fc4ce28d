import type { Expression, ObjectExpression } from "../../hcl/ast.js";
import type { SourceFile } from "../../text/source.js";
import { toText } from "../values/convert.js";
import { invalidValue, mapValue, stringValue, unknownValue } from "../values/make.js";
import { Text } from "../values/text.js";
import { originOf, type Member, type Origin, type UnknownValue, type Value } from "../values/value.js";
import { evaluate } from "./evaluate.js";
import { withRest } from "./loop.js";
import type { Scope } from "./scope.js";

export function evaluateObject(node: ObjectExpression, at: Origin, scope: Scope): Value {
  const members: Member[] = [];
  const rest: UnknownValue[] = [];
  for (const item of node.items) {
    const key = evaluateKey(item.key, at.file, scope);
    const member = makeMember(key, evaluate(item.value, at.file, scope), originOf(at.file, item.value));
    if ("kind" in member) rest.push(member);
    else members.push(member);
  }
  return withRest(mapValue(members, at), rest);
}

/** A member, or where its key is not known, a part for the map's `rest` with that member as its alternative. */
export function makeMember(keyValue: Value, value: Value, site: Origin): Member | UnknownValue {
  const key = toText(keyValue);
  if (!key) return invalidValue(keyValue.origin, `a ${keyValue.kind} value cannot be a key`, [keyValue]);
  if (key.isKnown) return { key, value, site };
  return { ...unknownValue(site, [keyValue, value]), alternatives: [mapValue([{ key, value, site }], site)] };
}

function evaluateKey(key: Expression, file: SourceFile, scope: Scope): Value {
  const name = bareName(key);
  if (name === undefined) return evaluate(key, file, scope);
  return stringValue(Text.literal(name.normalize(), file.span(key), "name"), originOf(file, key));
}

/** `null`, `true` and `false` are names too. */
function bareName(key: Expression): string | undefined {
  if (key.kind === "identifier") return key.name;
  return key.kind === "literal" && typeof key.value !== "number" ? String(key.value) : undefined;
}
