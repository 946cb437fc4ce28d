import { inputArgument, type ValuesInput, type ValuesNode } from "../../helm/values/node.js";
import { failuresIn } from "../../terraform/values/inspect.js";
import type { Text } from "../../terraform/values/text.js";
import type { Failure } from "../../terraform/values/value.js";
import { encloses, type Span } from "../../text/source.js";
import { type Comment, joinComments, shortened } from "./comment.js";
import { inlineScalar, shownValue, type ValuesOptions } from "./scalar.js";

/** The comment on a value's line. A filled map or list leaves its origin to its members. */
export function describeNode(node: ValuesNode, key: Text | undefined, options: ValuesOptions): Comment {
  const isFilled =
    node.kind === "map" ? node.members.size > 0 : node.kind === "list" && node.items.length > 0;
  return joinComments([
    isFilled ? [] : describeOrigin(node, key),
    describeDoubt(node),
    describeOverridden(node, options),
  ]);
}

/** Where an entry's value, or an item of `values`, is written. */
export function placeOf(input: ValuesInput): Span {
  if (input.form === "document") return input.site;
  return input.object.members.get("value")?.site ?? input.object.origin;
}

/** A value in a few words. */
export function summarize(node: ValuesNode, options: ValuesOptions): string {
  if (node.kind === "map") return "a map";
  if (node.kind === "list") return `a list of ${node.items.length}`;
  return shortened(inlineScalar(shownValue(node, options)));
}

export function describeFailure({ code, subject, at }: Failure): Comment {
  return [FAILURES[code](subject), " (", at, ")"];
}

const FAILURES: Record<Failure["code"], (subject: string) => string> = {
  "missing-file": (file) => `Terraform fails: there is no file ${file}`,
  "unreadable-file": (file) => `${file} cannot be read as text`,
  "template-variable": (name) => `Terraform fails: the template is given no variable ${name}`,
  "bare-name": (name) => `Terraform fails: ${name} is not a reference`,
  "template-syntax": () => "Terraform fails: the template does not parse",
  cycle: (name) => `Terraform fails: ${name} depends on itself`,
  invalid: (complaint) => `Terraform fails: ${complaint}`,
  limit: () => "too large for tfhelm to work out",
};

/** Where the key is written, and where its value is if that is somewhere else, as in a local or a variable. */
function describeOrigin({ input, span }: ValuesNode, key: Text | undefined): Comment {
  const place = input.form === "entry" ? placeOf(input) : (key?.span ?? span);
  const isElsewhere = !encloses(place, span) && !isOnSameLine(place, span);
  return [`${inputArgument(input)} `, place, ...(isElsewhere ? [" from ", span] : [])];
}

function isOnSameLine(a: Span, b: Span): boolean {
  return a.file === b.file && a.file.positionAt(a.start).line === b.file.positionAt(b.start).line;
}

function describeDoubt(node: ValuesNode): Comment {
  if (node.kind === "scalar") return [];
  if (node.kind !== "unknown")
    return node.open ? [`may hold more ${node.kind === "map" ? "keys" : "items"}`] : [];
  const [failure] = node.holes.flatMap(failuresIn);
  return failure ? describeFailure(failure) : ["known at plan or apply"];
}

function describeOverridden(node: ValuesNode, options: ValuesOptions): Comment {
  const earlier: Comment[] = [];
  for (let lost = node.overrode; lost; lost = lost.overrode) {
    const place = lost.input.form === "entry" ? placeOf(lost.input) : lost.span;
    earlier.push([`${summarize(lost, options)} (${inputArgument(lost.input)} `, place, ")"]);
  }
  return earlier.length > 0 ? ["overrides ", ...joinComments(earlier, ", ")] : [];
}
