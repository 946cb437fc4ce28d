import { toText } from "../../terraform/values/convert.js";
import { possibleValues } from "../../terraform/values/inspect.js";
import { stringValue } from "../../terraform/values/make.js";
import type { Text } from "../../terraform/values/text.js";
import type { Origin, Value } from "../../terraform/values/value.js";
import type { Span } from "../../text/source.js";
import { concealMap } from "../secrets.js";
import { readEncoded } from "./from-value.js";
import { readYaml } from "./from-yaml.js";
import { withBranch } from "./holes.js";
import type { MapNode, ValuesNode, ValuesPath } from "./node.js";
import type { Reading, Trace } from "./reading.js";

/** One item of `values`. */
export interface ValuesDocument {
  readonly form: "document";
  readonly value: Value;
  /** The list item as written. */
  readonly site: Origin;
  /** False in a branch or loop that may not be taken. Such documents are checked, but not merged. */
  readonly certain: boolean;
  /** Undefined after an error. Open and empty when the text is unknown. */
  readonly root: MapNode | undefined;
  readonly error: DocumentError | undefined;
  readonly duplicates: readonly DuplicateKey[];
  readonly dropped: DroppedText | undefined;
}

export interface DocumentError {
  /** Provider 3 skips a `null`, and `limit` is tfhelm's own: Helm may read such a document. */
  readonly code: "syntax" | "not-a-map" | "not-a-string" | "null" | "limit";
  /** A plain clause without a full stop. It quotes nothing of the text. */
  readonly message: string;
  /** In the text. */
  readonly offset?: number | undefined;
  readonly span: Span;
}

/** A key written twice in one map. The later replaces the earlier, without merging. */
export interface DuplicateKey {
  readonly path: ValuesPath;
  readonly earlier: Text;
  readonly later: Text;
  readonly sameValue: boolean;
}

/** Text that the provider never reads: all from a `---` on, or from a line left of the first one. */
export interface DroppedText {
  readonly cause: "second-document" | "dedent";
  readonly text: Text;
}

export function readDocument(value: Value, site: Origin, certain: boolean): ValuesDocument {
  // Nodes point back at their document, so it has to exist before they do.
  const document: ValuesDocument = {
    form: "document",
    value,
    site,
    certain,
    root: undefined,
    error: undefined,
    duplicates: [],
    dropped: undefined,
  };
  const trace = { input: document, span: site, marks: value.marks };
  const { node, duplicates = [], dropped, error = topLevelError(node) } = read(value, trace);
  return Object.assign(document, {
    root: error ? undefined : concealMap(rootOf(node, trace)),
    error,
    duplicates,
    dropped,
  });
}

/** What else the document can be: other branches of its conditional, and of the directives in its text. */
export function alternativeDocuments({ value, site }: ValuesDocument): ValuesDocument[] {
  return possibleValues(value)
    .flatMap((each) => (each === value ? branchesOf(each) : [each, ...branchesOf(each)]))
    .map((each) => readDocument(each, site, false));
}

function branchesOf(value: Value): Value[] {
  if (value.kind !== "string" || value.encodes || value.text.isKnown) return [];
  const seen = new Set([value.text.chars]);
  return [0, 1]
    .map((branch) => withBranch(value.text, branch))
    .filter(({ chars }) => !seen.has(chars) && seen.add(chars))
    .map((text) => stringValue(text, value.origin, value.marks));
}

function read(value: Value, trace: Trace): Reading {
  if (value.kind === "unknown") return {};
  if (value.kind === "string" && value.encodes) return readEncoded(value.encodes, trace);
  if (value.kind === "null")
    return { error: { code: "null", message: "the item is null", span: trace.span } };
  const text = toText(value);
  if (text) return readYaml(text, trace);
  const message = `the item is a ${value.kind}, not a string of YAML`;
  return { error: { code: "not-a-string", message, span: trace.span } };
}

function topLevelError(node: ValuesNode | undefined): DocumentError | undefined {
  if (node?.kind !== "list" && (node?.kind !== "scalar" || node.value === null)) return undefined;
  const found = node.kind === "list" ? "list" : typeof node.value;
  return { code: "not-a-map", message: `the document is a ${found}, not a map of keys`, span: node.span };
}

function rootOf(node: ValuesNode | undefined, trace: Trace): MapNode {
  if (node?.kind === "map") return node;
  return { kind: "map", members: new Map(), open: node?.kind !== "scalar", ...trace };
}
