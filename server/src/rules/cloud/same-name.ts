import { isResource } from "../../terraform/modules/resource.js";
import { toText } from "../../terraform/values/convert.js";
import { deepMarks, knownString } from "../../terraform/values/inspect.js";
import { Mark } from "../../terraform/values/marks.js";
import type { UnknownValue, Value } from "../../terraform/values/value.js";
import { textOf } from "../../text/source.js";

/** Resources can refer to each other in a cycle while the code is being typed. */
export const MAX_HOPS = 8;

/** Whether two values are sure to be one name. Case is ignored. */
export function isSameName(a: Value, b: Value): boolean {
  const identity = identityOf(a);
  return identity !== undefined && identity === identityOf(b);
}

/** The text, with each unknown part spelled by where it comes from. */
function identityOf(value: Value): string | undefined {
  if (knownString(value) === "") return undefined;
  return toText(value)
    ?.runs.map((run) => (run.hole ? `\0${identityOfUnknown(run.hole)}\0` : run.text.toLowerCase()))
    .join("");
}

function identityOfUnknown({ reference, inputs = [], origin }: UnknownValue, depth = 0): string {
  const passed = reference && depth < MAX_HOPS ? reference.target.read(reference.path) : undefined;
  if (passed?.kind === "unknown") return identityOfUnknown(passed, depth + 1);
  if (reference && reference.target.mode !== "variable") {
    const { target, path } = reference;
    return [isResource(target) ? target.instance.address : "", target.address, ...path].join(".");
  }
  // A variable without a value has its declaration as origin, whichever way it is passed on.
  if (reference?.path.length) return [reference.target.address, ...reference.path].join(".");
  const written = origin.node?.kind === "block" ? `${origin.file.path}:${origin.start}` : textOf(origin);
  return [written, ...inputs.map(identityOf)].join();
}

/** A known string that is neither empty, a secret, nor made from a placeholder. */
export function settledString(value: Value | undefined): string | undefined {
  const isSettled = value && (deepMarks(value) & (Mark.placeholder | Mark.sensitive)) === 0;
  return (isSettled && knownString(value)) || undefined;
}

export function isPlaceholder(value: Value): boolean {
  return (deepMarks(value) & Mark.placeholder) !== 0;
}
