import type { Chart } from "../chart.js";
import type { Site } from "./chart-reads.js";
import type { ReadNode } from "./read-node.js";
import type { Scalar } from "./template/syntax.js";

/** All that an expression may be. Atoms with one `id` are the same. */
export type Value = readonly Atom[];

export type Atom = Reference | Rendered | Literal | Unknown | Dict | List | Files;

/** The user's value at a place, untouched. */
export interface Reference {
  readonly kind: "reference";
  readonly id: string;
  readonly node: ReadNode;
  readonly without: readonly string[];
}

/** Text made from the user's value. It becomes a use only on reaching the output, as quotes may yet be added. */
export interface Rendered {
  readonly kind: "rendered";
  readonly id: string;
  readonly node: ReadNode;
  readonly without: readonly string[];
  readonly form: Form;
  /** Whether `fromYaml` has read the text back, so that dumping it gives the same form again. */
  readonly isParsed: boolean;
  readonly site: Site;
}

export type Form = "printed" | "quoted" | "dumped" | "other";

export interface Literal {
  readonly kind: "literal";
  readonly id: string;
  readonly value: Scalar;
}

/** Something that holds none of the user's values, or only ones whose use is recorded already. */
export interface Unknown {
  readonly kind: "unknown";
  readonly id: string;
  readonly pattern: Pattern;
}

/** The known pieces of a string, with anything between them. */
export type Pattern = readonly string[];

/** Changes only ever add possibilities, so it does not matter in which branch they were made. */
export interface Dict {
  readonly kind: "dict";
  readonly id: string;
  readonly serial: number;
  readonly entries: Map<string, Value>;
  /** What it was copied or merged from. The keys of these show through. */
  bases: Value;
  /** What lies under keys that are not known. */
  rest: Value;
  /** Whether it is the `$` that Helm hands to a chart. */
  readonly isContext: boolean;
  /** Whether templates can reach it without being handed it. */
  readonly isShared: boolean;
}

export interface List {
  readonly kind: "list";
  readonly id: string;
  readonly items: readonly Value[];
  /** Otherwise the order and number of the items are not known. */
  readonly isExact: boolean;
}

/** `.Files`, some of them, or their text. */
export interface Files {
  readonly kind: "files";
  readonly id: string;
  readonly chart: Chart;
  readonly pattern: Pattern;
}

/** More alternatives than this are not worth telling apart. */
export const MAX_ALTERNATIVES = 32;

let serial = 0;

export const ANY_TEXT: Pattern = ["", ""];
export const UNKNOWN = unknownLike(ANY_TEXT);
export const NIL = literal(null);

/** Dicts with a higher serial number are made later. */
export function currentSerial(): number {
  return serial;
}

export function reference(node: ReadNode, without: readonly string[] = []): Value {
  return [{ kind: "reference", id: `r${node.id},${without.join()}`, node, without }];
}

export function rendered({ node, without }: Reference | Rendered, form: Form, site: Site): Rendered {
  const id = `t${node.id},${without.join()},${form},${site.offset},${site.file}`;
  return { kind: "rendered", id, node, without, form, isParsed: false, site };
}

export function parsed(atom: Rendered): Rendered {
  return { ...atom, id: `p${atom.id}`, isParsed: true };
}

export function literal(value: Scalar): Value {
  return [{ kind: "literal", id: typeof value === "string" ? `"${value}` : `=${value}`, value }];
}

export function unknownLike(pattern: Pattern): Value {
  return [{ kind: "unknown", id: `?${pattern.join("*")}`, pattern }];
}

export function dict(entries: Iterable<readonly [string, Value]> = [], bases: Value = []): Dict {
  return {
    kind: "dict",
    id: `d${++serial}`,
    serial,
    entries: new Map(entries),
    bases,
    rest: [],
    isContext: false,
    isShared: false,
  };
}

export function exactList(items: readonly Value[]): Value {
  return [{ kind: "list", id: `l${++serial}`, items, isExact: true }];
}

export function listOf(members: Value): Value {
  return [{ kind: "list", id: `l${++serial}`, items: [members], isExact: false }];
}

export function files(chart: Chart, pattern: Pattern): Value {
  return [
    {
      kind: "files",
      id: `f${chart.metadata.name},${chart.metadata.version},${pattern.join("*")}`,
      chart,
      pattern,
    },
  ];
}

/** Returns `first` itself when `second` adds nothing. */
export function union(first: Value, second: Value): Value {
  if (first === second || second.length === 0) return first;
  const joined = distinct([...first, ...second]);
  return joined.length === first.length ? first : joined;
}

export function distinct(atoms: Value): Value {
  if (atoms.length < 2) return atoms;
  const seen = new Set<string>();
  return atoms.filter((atom) => !seen.has(atom.id) && seen.add(atom.id));
}

export function mapAtoms(value: Value, change: (atom: Atom) => Value): Value {
  return value.length === 1 && value[0] ? change(value[0]) : distinct(value.flatMap(change));
}

/** Undefined unless it is sure to be one of a few literals. */
export function scalarsOf(value: Value): Scalar[] | undefined {
  const scalars = value.flatMap((atom) => (atom.kind === "literal" ? [atom.value] : []));
  return scalars.length === value.length && scalars.length > 0 && scalars.length <= MAX_ALTERNATIVES
    ? scalars
    : undefined;
}

export function stringsOf(value: Value): string[] | undefined {
  const scalars = scalarsOf(value);
  return scalars?.every((scalar) => typeof scalar === "string") ? scalars : undefined;
}

/** Whether Go takes it as true; undefined when that depends. */
export function truthOf(value: Value): boolean | undefined {
  const [first, ...others] = value.map((atom) => {
    if (atom.kind === "literal") return Number.isNaN(atom.value) ? undefined : Boolean(atom.value);
    if (atom.kind === "list" && atom.isExact) return atom.items.length > 0;
    return atom.kind === "dict" && atom.isContext ? true : undefined;
  });
  return others.every((other) => other === first) ? first : undefined;
}

export function patternOf(atom: Atom): Pattern {
  if (atom.kind === "literal" && atom.value !== null) return [String(atom.value)];
  return atom.kind === "unknown" ? atom.pattern : ANY_TEXT;
}

export function matchesPattern(pattern: Pattern, text: string): boolean {
  const [first = "", ...others] = pattern;
  const last = others.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of others) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.slice(position).endsWith(last);
}

/** Equal for values that a template cannot tell apart. */
export function signatureOf(value: Value, seen = new Set<Atom>()): string {
  const signatures = value.map((atom) => {
    if ((atom.kind !== "dict" && atom.kind !== "list") || seen.has(atom))
      return `${atom.id.length}${atom.id}`;
    if (atom.kind === "dict" && atom.isContext) return atom.id;
    seen.add(atom);
    if (atom.kind === "list")
      return `[${atom.isExact}${atom.items.map((item) => signatureOf(item, seen)).join()}]`;
    const entries = [...atom.entries].map(([key, entry]) => `${key}:${signatureOf(entry, seen)}`);
    return `{${entries.join()};${signatureOf(atom.bases, seen)};${signatureOf(atom.rest, seen)}}`;
  });
  return signatures.join("|");
}

export function mayHoldTemplate(atom: Atom): boolean {
  if (atom.kind === "unknown") return atom.pattern.some((piece) => piece.includes("{{"));
  return atom.kind === "files" || (atom.kind === "literal" && String(atom.value).includes("{{"));
}
