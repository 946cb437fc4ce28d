import { setValue } from "../../helm/edit/value.js";
import type { Release } from "../../helm/release.js";
import { parseSetName } from "../../helm/set/name.js";
import type { ScalarNode, ValuesInput, ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { nodeAt } from "../../helm/values/tree.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { hasMark, Mark, MASK } from "../../terraform/values/marks.js";
import type { Edit } from "../../text/edit.js";
import type { Problem } from "../rule.js";
import { atName, atValue } from "../set/entry-places.js";
import { quoted } from "../wording.js";

export type Place = Pick<Problem, "at" | "via" | "holdsSecret">;

/** Where a value is written. For a list or a map that is its key, which is shorter. */
export function placeOfValue(release: Release, path: ValuesPath, node: ValuesNode): Place {
  const { input } = node;
  if (node.kind === "map" || node.kind === "list") return placeOfKey(input, path);
  if (input.form === "entry") return atValue(release, input);
  // An unknown comes from a whole variable or resource, which is far from the mistake.
  if (node.kind === "unknown") return placeOfKey(input, path);
  return { at: node.span, via: input.site, holdsSecret: hasMark(node, Mark.sensitive) };
}

/** Where an entry or document writes the last key of a path. */
export function placeOfKey(input: ValuesInput, path: ValuesPath): Place {
  const name = path.at(-1);
  if (input.form === "entry") {
    const segment = parseSetName(input.name)[path.length - 1];
    return atName(input, segment?.start, segment?.end);
  }
  const parent = input.root && nodeAt(input.root, path.slice(0, -1));
  const key = parent?.kind === "map" && typeof name === "string" ? parent.members.get(name)?.key : undefined;
  return { at: key?.span ?? (input.root && nodeAt(input.root, path))?.span ?? input.site, via: input.site };
}

/** A scalar for a message. */
export function shownValue(node: ValuesNode): string {
  if (node.kind !== "scalar") return `a ${node.kind}`;
  if (isHidden(node)) return MASK;
  return typeof node.value === "string" ? quoted(node.value) : String(node.value);
}

export function isHidden(node: ValuesNode): boolean {
  const { input } = node;
  return hasMark(node, Mark.sensitive) || (input.form === "entry" && /^set_(sensitive|wo)$/.test(input.kind));
}

/** Changes a string where it is written, even in a variable's default, and keeps its quotes. */
export function respell(node: ValuesNode, spelling: string): Edit[] | undefined {
  if (node.kind !== "scalar" || typeof node.value !== "string" || isHidden(node)) return undefined;
  const text = node.text ?? (node.from?.kind === "string" ? node.from.text : undefined);
  const start = text?.chars.indexOf(node.value) ?? -1;
  return text && start >= 0 ? rewriteText(text, start, start + node.value.length, spelling) : undefined;
}

/** Replaces a string with a boolean or a number. One that a variable brings keeps coming from there. */
export function retype(
  release: Release,
  path: ValuesPath,
  node: ScalarNode,
  literal: string,
): Edit[] | undefined {
  const { input, text } = node;
  const isBare = input.form === "entry" ? !input.type : text?.chars === node.value;
  if (isBare) return respell(node, literal);
  const isLiteral = !hasMark(node, Mark.assumed) && !text?.runs.some(({ via }) => via?.length);
  return input.certain && isLiteral ? setValue(release, path, { expression: literal }) : undefined;
}
