import { inputArgument, type UnknownNode, type ValuesNode, type ValuesPath } from "../../helm/values/node.js";
import { collectionKindOf } from "../../terraform/values/inspect.js";
import { HOLE } from "../../terraform/values/text.js";
import { isFields } from "../../text/json.js";
import type { KnownChart } from "./known-chart.js";

type Kind = "list" | "map" | "scalar";

/** Names that suggest a text which spells out a collection. */
const SPELLS_COLLECTION = /s$|json|ya?ml|list|map|array|content|rendered/i;

/** Whether a value, and the lists and maps above it, are of the kinds that the chart has at a path. */
export function fitsKindAt(known: KnownChart, path: ValuesPath, node: ValuesNode): boolean {
  const holdersFit = path.every((step, depth) =>
    isKindAt(known, path.slice(0, depth), typeof step === "number" ? "list" : "map"),
  );
  if (node.kind === "unknown") return holdersFit && isKindAt(known, path, likelyKindOf(node));
  return holdersFit && isKindAt(known, path, node.kind) && !isTextForOtherType(known, path, node);
}

function isKindAt({ defaults, reads }: KnownChart, path: ValuesPath, kind: Kind | undefined): boolean {
  if (kind === undefined) return true;
  const fallback = defaults.at(path)?.value ?? undefined;
  if (Array.isArray(fallback)) return kind === "list";
  if (fallback !== undefined) return kind === (isFields(fallback) ? "map" : "scalar");
  const reading = reads.lookup(path);
  return kind !== "scalar" || reading.status !== "read" || !reading.uses.some((use) => use.kind === "ranged");
}

/** "true" and "80" stay strings in whatever the chart passes on whole, and "false" counts as true. */
function isTextForOtherType({ defaults, reads }: KnownChart, path: ValuesPath, node: ValuesNode): boolean {
  if (node.kind !== "scalar" || typeof node.value !== "string") return false;
  const type = typeof defaults.at(path)?.value;
  const reading = reads.lookup(path);
  const isDumped = reading.status === "read" && reading.uses.some(({ kind }) => kind === "dumped");
  if (type === "boolean") return true;
  return (
    isDumped &&
    (type === "number" ? /^\d+$/.test(node.value) : type !== "string" && /^(true|false)$/.test(node.value))
  );
}

function likelyKindOf(node: UnknownNode): Kind | undefined {
  return chanceOfSingleValue(node) ? "scalar" : collectionKindOf(node.from);
}

/** Whether Helm reads an unknown as one value. Unquoted text can also turn out to spell a list or a map. */
export function chanceOfSingleValue({
  text,
  holes,
  input,
  from,
}: UnknownNode): "sure" | "likely" | undefined {
  const { chars } = text;
  const isEncoded = input.form !== "entry" && from !== undefined;
  if (isEncoded) {
    const kind = from.kind === "unknown" ? from.type?.kind : from.kind;
    return kind === "string" && !from.alternatives ? "sure" : undefined;
  }
  if (!chars.startsWith(HOLE)) return /^\s*[[{]/.test(chars) || chars.includes("\n") ? undefined : "sure";
  const [hole] = holes;
  if (!hole?.reference || hole.alternatives || inputArgument(input) === "set_list") return undefined;
  const { target, path } = hole.reference;
  const isText = hole.type?.kind === "string" || target.mode === "resource";
  return isText && !SPELLS_COLLECTION.test(String(path.at(-1) ?? target.name)) ? "likely" : undefined;
}
