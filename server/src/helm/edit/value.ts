import { setField } from "../../hcl/edit/collection.js";
import { knownString } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Edit } from "../../text/edit.js";
import type { Release } from "../release.js";
import { isSecretEntry, type SetEntry } from "../set/entry.js";
import { formatSetName } from "../set/name.js";
import type { ValuesDocument } from "../values/document.js";
import type { ValuesInput, ValuesNode, ValuesPath } from "../values/node.js";
import { nodeAt } from "../values/tree.js";
import { appendDocument } from "./argument.js";
import { removeFromEncoded, setInEncoded } from "./encoded.js";
import { addEntry, removeEntry } from "./entry.js";
import { entryFields, nestedObject, type NewValue } from "./new-value.js";
import { isInScope, ownershipOf } from "./ownership.js";
import { removeFromYaml, setInYaml } from "./yaml.js";

export interface SetValueOptions {
  /** A related value. The new one is written next to it, in the same branch of any conditional. */
  readonly beside?: ValuesNode | undefined;
  /** Write it as `set_sensitive`. */
  readonly sensitive?: boolean | undefined;
}

/**
 * Gives the release a value, in the style that it already uses. A computed value that becomes a `set` entry
 * is passed as it is, so it must hold no comma or backslash. Undefined when no edit is sure to be right.
 */
export function setValue(
  release: Release,
  path: ValuesPath,
  value: NewValue,
  { beside, sensitive }: SetValueOptions = {},
): Edit[] | undefined {
  const { node, depth } = deepestNode(release.values, path);
  const exists = depth === path.length;
  const isBlocked = !exists && node.kind !== (typeof path[depth] === "number" ? "list" : "map");
  // Entries outrank documents, and on provider 2 their order among themselves is not the written one.
  if ((exists || isBlocked) && node.input.form === "entry") {
    const isHidden = isSecretEntry(node.input);
    return exists && (isHidden || !sensitive) ? changeEntry(release, node.input, path, value) : undefined;
  }

  const neighbour = exists ? node.input : (beside?.input ?? usualInput(release, node, depth));
  const asEntry = () => {
    // The provider fails on an entry below a null or a scalar.
    const fields = isBlocked ? undefined : entryFields(path, value);
    const after = beside?.input.form === "entry" ? beside.input : undefined;
    return fields && addEntry(release, sensitive ? "set_sensitive" : "set", fields, after);
  };
  if (sensitive) return asEntry();
  // A document replaces a list as a whole.
  if (!isKeyPath(path)) return asEntry();
  const asDocument = () => appendDocument(release, `yamlencode(${nestedObject(path, value)})`);
  if (neighbour?.form !== "document") return asEntry() ?? asDocument();

  const isOverridden = isBlocked && node.input !== neighbour;
  const mayMiss = neighbour !== beside?.input && !alwaysApplies(release, neighbour);
  const inPlace = isOverridden || mayMiss ? undefined : setInDocument(release, neighbour, path, value);
  return inPlace ?? (release.entries.length > 0 ? asEntry() : undefined) ?? asDocument();
}

/** Removes the entry or key that gives `node`. Undefined where that would take more with it. */
export function removeValue(release: Release, path: ValuesPath, node: ValuesNode): Edit[] | undefined {
  const { input } = node;
  if (input.form === "entry")
    return givesOnly(release, input, path) ? removeEntry(release, input) : undefined;
  const { value } = input;
  if (value.kind !== "string" || !isKeyPath(path)) return undefined;
  return value.encodes
    ? removeFromEncoded(release, value.encodes, path)
    : removeFromYaml(release, value, path);
}

function setInDocument(
  release: Release,
  { value: text }: ValuesDocument,
  path: readonly string[],
  value: NewValue,
) {
  if (text.kind !== "string") return undefined;
  // `jsonencode` leaves these characters raw, and Helm's YAML parser folds or rejects them.
  const isJson = text.encodes && text.text.chars.startsWith("{");
  if (isJson && /\\u00(7f|[89][\da-f])/i.test(nestedObject(path, value))) return undefined;
  return text.encodes
    ? setInEncoded(release, text.encodes, path, value)
    : setInYaml(release, text, path, value);
}

function changeEntry(
  release: Release,
  entry: SetEntry,
  path: ValuesPath,
  value: NewValue,
): Edit[] | undefined {
  const { origin } = entry.object;
  const fields =
    entry.kind !== "set_list" && givesOnly(release, entry, path) ? entryFields(path, value) : undefined;
  const ownership = ownershipOf(release, origin);
  if (!fields || !ownership || !isInScope(fields.value, ownership)) return undefined;
  const wasString = knownString(entry.type) === "string";
  // Strings come out the same with either type, so only other values need `auto` back.
  const needsAuto = wasString && !fields.type && /^"(true|false|null|-?\d+)"$/.test(fields.value);
  const type = needsAuto ? '"auto"' : wasString ? undefined : fields.type;
  const valueEdits = setField(origin, "value", fields.value);
  return valueEdits && [...valueEdits, ...((type ? setField(origin, "type", type) : undefined) ?? [])];
}

/** An entry can give more: a comma starts another assignment. */
function givesOnly(release: Release, entry: SetEntry, path: ValuesPath): boolean {
  const [first, second] = release.outcomes.get(entry)?.assignments ?? [];
  return !!first && !second && formatSetName(first.path) === formatSetName(path);
}

/** The input that holds the nearest part of the path, or else the way in which the release gives its values. */
function usualInput(release: Release, nearest: ValuesNode, depth: number): ValuesInput | undefined {
  if (depth > 0) return nearest.input;
  return release.entries.find(({ kind }) => kind === "set") ?? release.documents.findLast((it) => it.certain);
}

/** Not so for a document that a variable's default selects. */
function alwaysApplies(release: Release, { value, certain }: ValuesDocument): boolean {
  if (!certain || value.alternatives?.length) return false;
  const ownership = ownershipOf(release, value.origin);
  return ownership ? !ownership.isConditional : !hasMark(value, Mark.assumed);
}

function deepestNode(root: ValuesNode, path: ValuesPath): { node: ValuesNode; depth: number } {
  let node = root;
  for (const [depth, step] of path.entries()) {
    const next = nodeAt(node, [step]);
    if (!next) return { node, depth };
    node = next;
  }
  return { node, depth: path.length };
}

function isKeyPath(path: ValuesPath): path is readonly string[] {
  return path.every((step) => typeof step === "string");
}
