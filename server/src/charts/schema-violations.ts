import type { ErrorObject } from "ajv";
import { asFields, asList } from "../text/json.js";
import { pointerKeys } from "./json-pointer.js";

type Path = readonly (string | number)[];

/** Whether the value at a path, or anything inside it, is known only later. */
export type IsUnknown = (path: Path) => boolean;

export type Violation = { readonly path: Path } & (
  | { readonly kind: "missing" }
  | { readonly kind: "forbidden"; readonly known: readonly string[] }
  /** The value must have one of the types, or be one of the allowed values. */
  | { readonly kind: "mismatch"; readonly types: readonly string[]; readonly allowed: readonly unknown[] }
  /** `demand` is such as "must be >= 1". */
  | { readonly kind: "other"; readonly demand: string }
);

/** Keywords whose branches report errors of their own, though no single branch has to hold. */
const CHOICES = new Set(["anyOf", "contains", "propertyNames"]);

/** One violation for each mistake in `value`, which lies at `base`, and none that rests on something unknown. */
export function violationsFrom(
  errors: readonly ErrorObject[],
  base: Path,
  value: unknown,
  isUnknown: IsUnknown,
): Violation[] {
  const pathOf = (error: ErrorObject) => [...base, ...stepsOf(error.instancePath, value)];
  const isWithin = (inner: ErrorObject, outer: ErrorObject) =>
    `${inner.instancePath}/`.startsWith(`${outer.instancePath}/`);

  let left = errors;
  const violations: Violation[] = [];
  // An outer keyword's error comes after those of its branches.
  for (const outer of errors.toReversed()) {
    if (!left.includes(outer) || !(CHOICES.has(outer.keyword) || outer.keyword === "if")) continue;
    const path = pathOf(outer);
    const inner = left.filter((error) => error !== outer && isWithin(error, outer));
    const keepsInner = outer.keyword === "if" && !isUnknown(path);
    left = left.filter((error) => error !== outer && (keepsInner || !inner.includes(error)));
    if (!keepsInner && !isUnknown(path)) violations.push(ofChoice(outer, inner, pathOf));
  }
  for (const error of left) {
    const path = pathOf(error);
    const judgesKeys = error.keyword === "required" || error.keyword === "additionalProperties";
    const judgesCollection =
      error.keyword === "type" && typeof error.data === "object" && error.data !== null;
    if (judgesKeys || judgesCollection || !isUnknown(path)) violations.push(ofError(error, path));
  }
  // A value of the wrong type is outside the enum too, and the enum says more.
  const lists = (violation: Violation) =>
    Number(violation.kind === "mismatch" && violation.allowed.length > 0);
  const ordered = violations.toSorted((a, b) => lists(a) - lists(b));
  return [...new Map(ordered.map((violation) => [JSON.stringify(violation.path), violation])).values()];
}

function ofChoice(
  outer: ErrorObject,
  inner: readonly ErrorObject[],
  pathOf: (error: ErrorObject) => Path,
): Violation {
  const path = pathOf(outer);
  const branches = inner
    .filter(({ keyword }) => keyword !== "anyOf")
    .map((error) => ofError(error, pathOf(error)));
  const mismatches = branches.flatMap((it) =>
    it.kind === "mismatch" && it.path.length === path.length ? [it] : [],
  );
  const [closest, ...others] = branches.filter((it) => !mismatches.some((mismatch) => mismatch === it));
  if (outer.keyword === "anyOf" && !closest) {
    const types = [...new Set(mismatches.flatMap((it) => it.types))];
    return { path, kind: "mismatch", types, allowed: mismatches.flatMap((it) => it.allowed) };
  }
  if (outer.keyword === "anyOf" && closest && others.length === 0) return closest;
  return { path, kind: "other", demand: "must have one of the forms that the schema lists" };
}

function ofError({ keyword, params, parentSchema, message }: ErrorObject, path: Path): Violation {
  switch (keyword) {
    case "required":
      return { kind: "missing", path: [...path, String(params["missingProperty"])] };
    case "additionalProperties": {
      const known = Object.keys(asFields(parentSchema?.["properties"]));
      return { kind: "forbidden", path: [...path, String(params["additionalProperty"])], known };
    }
    case "type":
      return { kind: "mismatch", path, types: String(params["type"]).split(","), allowed: [] };
    case "enum":
      return { kind: "mismatch", path, types: [], allowed: asList(params["allowedValues"]) };
    case "const":
      return { kind: "mismatch", path, types: [], allowed: [params["allowedValue"]] };
    default:
      return { kind: "other", path, demand: (message ?? "must be another value").replace("NOT", "not") };
  }
}

function stepsOf(pointer: string, root: unknown): Path {
  let value = root;
  return pointerKeys(pointer).map((key) => {
    const step = Array.isArray(value) ? Number(key) : key;
    value = typeof step === "number" ? asList(value)[step] : asFields(value)[step];
    return step;
  });
}
