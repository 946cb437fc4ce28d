import { isResource } from "../../terraform/modules/resource.js";
import { isEmpty, toText } from "../../terraform/values/convert.js";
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

/** Whether two values are sure to be two names, whatever their unknown parts turn out to be. */
export function areDifferentNames(a: Value, b: Value): boolean {
  const [first, second] = [a, b].map((value) => (isPlaceholder(value) ? undefined : piecesOf(value)));
  if (!first || !second) return false;
  for (const end of [0, -1]) {
    while (first.length > 0 && first.at(end) === second.at(end)) {
      for (const pieces of [first, second]) pieces.splice(end, 1);
    }
  }
  const isCharacter = (piece: string | undefined) => piece?.length === 1;
  if (first.length === 0 || second.length === 0) return [...first, ...second].some(isCharacter);
  return [0, -1].some((end) => isCharacter(first.at(end)) && isCharacter(second.at(end)));
}

function identityOf(value: Value): string | undefined {
  const { origin } = value;
  // One empty default stands for whatever its variable is given.
  if (isEmpty(value)) return isPlaceholder(value) ? `\0${origin.file.path}:${origin.start}\0` : undefined;
  return piecesOf(value)?.join("");
}

/** Each character, and each unknown part spelled by where it comes from. */
function piecesOf(value: Value): string[] | undefined {
  if (knownString(value) === "") return undefined;
  return toText(value)?.runs.flatMap((run) =>
    run.hole ? `\0${identityOfUnknown(run.hole)}\0` : run.text.toLowerCase().split(""),
  );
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
