import { nullValue } from "../../terraform/values/make.js";
import { Mark } from "../../terraform/values/marks.js";
import { SourceFile } from "../../text/source.js";
import { applyLine } from "../set/apply.js";
import { type ProviderMajor, SET_KINDS, type SetEntry } from "../set/entry.js";
import { lineOf, type SetLine } from "../set/line.js";
import { inProviderOrder, unorderedIdentity } from "../set/order.js";
import type { EntryOutcome } from "../set/outcome.js";
import { validateEntry } from "../set/validate.js";
import { Draft } from "../set/writer.js";
import { readDocument, type ValuesDocument } from "./document.js";
import { inputSpan, type MapNode, type ValuesInput, type ValuesNode } from "./node.js";

export interface MergeInputs {
  readonly documents: readonly ValuesDocument[];
  /** In source order. */
  readonly entries: readonly SetEntry[];
  readonly provider: ProviderMajor;
}

export interface MergedValues {
  /** After an error, what the inputs say as far as they can be read. */
  readonly root: MapNode;
  /** The first reason for which the provider refuses the values. */
  readonly error: ProviderError | undefined;
  /** Every entry: the certain ones in the order in which they apply, then the others. */
  readonly outcomes: ReadonlyMap<SetEntry, EntryOutcome>;
}

export interface ProviderError {
  readonly input: ValuesInput;
  /** It never holds a sensitive value. */
  readonly message: string;
  readonly crash: boolean;
}

/** Merges the certain inputs as the provider does. Each other entry is applied alone, for its outcome. */
export function mergeValues({ documents, entries, provider }: MergeInputs): MergedValues {
  const certainDocuments = documents.filter((document) => document.certain);
  const certainEntries = entries.filter((entry) => entry.certain);
  const empty = emptyRoot(certainDocuments[0] ?? certainEntries[0] ?? NO_INPUT);
  const outcomes = new Map<SetEntry, EntryOutcome>();

  let root = certainDocuments.reduce(mergeDocument, empty);
  for (const kind of SET_KINDS) {
    const ofKind = certainEntries.filter((entry) => entry.kind === kind);
    if (kind === "set_wo") root = mergeMaps(root, applyEntries(empty, ofKind, provider, outcomes));
    else root = applyEntries(root, ofKind, provider, outcomes);
  }
  const error = firstError(certainDocuments, outcomes, provider);

  // What such an entry finds in the real tree is unknown, which an open root stands for.
  const unknownRoot = { ...empty, open: certainDocuments.length + entries.length > 1 };
  for (const entry of entries) if (!entry.certain) applyEntries(unknownRoot, [entry], provider, outcomes);
  return { root: { ...root, input: empty.input, span: empty.span }, error, outcomes };
}

const NOWHERE = new SourceFile("", "").span({ start: 0, end: 0 });
const NO_INPUT = readDocument(nullValue(NOWHERE), NOWHERE, true);

function emptyRoot(input: ValuesInput): MapNode {
  const span = inputSpan(input);
  return { kind: "map", members: new Map(), input, span, marks: Mark.none };
}

function mergeDocument(root: MapNode, document: ValuesDocument): MapNode {
  if (document.root) return mergeMaps(root, document.root);
  // What a broken document is meant to set is unknown.
  return document.error?.code === "null" ? root : { ...root, open: true };
}

/** Maps merge deeply, and anything else replaces. */
function mergeMaps(earlier: MapNode, later: MapNode): MapNode {
  const members = new Map(earlier.members);
  for (const [name, { key, node }] of later.members) {
    members.set(name, { key, node: mergeNodes(members.get(name)?.node, node) });
  }
  const open = earlier.open || later.open;
  return {
    ...later,
    members,
    open,
    marks: earlier.marks & later.marks,
    from: undefined,
    overrode: earlier.overrode,
  };
}

function mergeNodes(earlier: ValuesNode | undefined, later: ValuesNode): ValuesNode {
  if (!earlier) return later;
  if (earlier.kind === "map" && later.kind === "map") return mergeMaps(earlier, later);
  if (earlier.kind === "unknown" && later.kind === "map") return { ...later, open: true, overrode: earlier };
  return overriding(later, earlier);
}

/** `set_wo` entries can have overridden each other already, so `earlier` joins the end of the chain. */
function overriding(later: ValuesNode, earlier: ValuesNode): ValuesNode {
  return { ...later, overrode: later.overrode ? overriding(later.overrode, earlier) : earlier };
}

function applyEntries(
  root: MapNode,
  entries: readonly SetEntry[],
  provider: ProviderMajor,
  outcomes: Map<SetEntry, EntryOutcome>,
): MapNode {
  const lines: SetLine[] = [];
  for (const entry of entries) {
    const line = lineOf(entry, provider);
    if (line) lines.push(line);
    else outcomes.set(entry, { assignments: [], commas: [], error: validateEntry(entry, provider) });
  }
  const twins = new Map<string | undefined, SetEntry>();
  const draft = new Draft();
  for (const line of inProviderOrder(lines)) {
    const identity = unorderedIdentity(line);
    const twin = identity === undefined ? undefined : twins.get(identity);
    // A twin's tree is dropped, so it must not write into the draft.
    const applied = applyLine(root, line, twin ? new Draft() : draft);
    const error = validateEntry(line.entry, provider) ?? applied.outcome.error;
    const outcome = { ...applied.outcome, error, collapsedInto: twin };
    outcomes.set(line.entry, outcome);
    if (twin) continue;
    twins.set(identity, line.entry);
    root = applied.root;
  }
  return root;
}

function firstError(
  documents: readonly ValuesDocument[],
  outcomes: ReadonlyMap<SetEntry, EntryOutcome>,
  provider: ProviderMajor,
): ProviderError | undefined {
  const entries = [...outcomes.keys()];
  const ofEntry = (input: SetEntry, error: EntryOutcome["error"]) =>
    error ? [{ input, message: error.message, crash: error.crash }] : [];
  return [
    ...entries.flatMap((entry) => ofEntry(entry, validateEntry(entry, provider))),
    ...documents.flatMap((input) => {
      const message = providerMessage(input, provider);
      return message === undefined ? [] : [{ input, message, crash: false }];
    }),
    ...entries.flatMap((entry) => ofEntry(entry, outcomes.get(entry)?.error)),
  ][0];
}

function providerMessage({ error }: ValuesDocument, provider: ProviderMajor): string | undefined {
  switch (error?.code) {
    case "syntax":
      return `error converting YAML to JSON: ${error.message}`;
    case "not-a-map":
      return `error unmarshaling JSON: ${error.message}`;
    case "not-a-string":
      return 'Inappropriate value for attribute "values": string required.';
    case "null":
      return provider === 2
        ? "Null value found in list: Null values are not allowed for this attribute value."
        : undefined;
    // The limits are tfhelm's own.
    case "limit":
    case undefined:
      return undefined;
  }
}
