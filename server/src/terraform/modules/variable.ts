import { evaluate } from "../evaluate/evaluate.js";
import { withResolver, type Scope } from "../evaluate/scope.js";
import { readType } from "../evaluate/type.js";
import { asDefault, convert, isEmpty, toBool } from "../values/convert.js";
import { knownString } from "../values/inspect.js";
import { unknownValue, withMarks } from "../values/make.js";
import { Mark } from "../values/marks.js";
import { originOf, type Reference, type Value } from "../values/value.js";
import { declaredName, type Declaration, type FileAttribute } from "./declaration.js";
import type { ModuleInstance } from "./instance.js";

/** The value that an input variable has in one instance of its module. */
export function variableValue(instance: ModuleInstance, declaration: Declaration): Value {
  const name = declaredName(declaration);
  const constants = constantScope(instance.scope);
  const written = declaration.attribute("type");
  const type = written && readType(written.attribute.value, written.file, constants);

  const given = givenValue(instance, name, constants);
  const isRefused = given?.kind === "null" && flagOf(declaration, "nullable", constants) === false;
  const chosen =
    (isRefused ? undefined : given) ??
    defaultValue(declaration, constants) ??
    unknownValue(originOf(declaration.file, declaration.block));
  const value = type ? convert(chosen, type) : chosen;

  const reference: Reference = {
    target: { mode: "variable", type: "", name, address: `var.${name}`, read: () => undefined },
    path: [],
  };
  const marks = flagOf(declaration, "sensitive", constants) ? Mark.sensitive : Mark.none;
  return withMarks({ ...value, reference: value.reference ?? reference }, marks);
}

/** A setting such as `sensitive = true`. */
export function flagOf(declaration: Declaration, name: string, scope: Scope): boolean | undefined {
  const value = evaluateAttribute(declaration.attribute(name), scope);
  return value && toBool(value);
}

export function sensitiveVariablesOf({ module, scope }: ModuleInstance): Declaration[] {
  return module.declarations("variable").filter((variable) => flagOf(variable, "sensitive", scope));
}

export function evaluateAttribute(found: FileAttribute | undefined, scope: Scope): Value | undefined {
  return found && evaluate(found.attribute.value, found.file, scope);
}

/** Defaults and variable files cannot refer to anything. */
function constantScope(scope: Scope): Scope {
  return withResolver(scope, () => undefined);
}

function givenValue({ caller, configuration }: ModuleInstance, name: string, constants: Scope) {
  if (caller) return evaluateAttribute(caller.declaration.attribute(name), caller.scope);
  const assigned = evaluateAttribute(configuration.assignmentTo(name), constants);
  // A committed variables file is often a form, whose blanks each user fills in.
  return assigned && knownString(assigned) === "" ? asDefault(assigned) : assigned;
}

function defaultValue(declaration: Declaration, constants: Scope): Value | undefined {
  const value = evaluateAttribute(declaration.attribute("default"), constants);
  return value && withMarks(withPlaceholders(value), Mark.assumed);
}

/** An object's empty members wait for a caller's values, just as an empty default does. */
function withPlaceholders(value: Value): Value {
  // A variable that takes YAML or JSON as text spells its empty default out.
  if (isEmpty(value) || /^(\{\}|\[\])\s*$/.test(knownString(value) ?? ""))
    return withMarks(value, Mark.placeholder);
  if (value.kind !== "map") return value;
  const members = Array.from(
    value.members,
    ([name, member]) => [name, { ...member, value: withPlaceholders(member.value) }] as const,
  );
  return { ...value, members: new Map(members) };
}
