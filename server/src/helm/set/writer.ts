import { knownString } from "../../terraform/values/inspect.js";
import { Mark } from "../../terraform/values/marks.js";
import type { ListNode, MapNode, ValuesMember, ValuesNode } from "../values/node.js";
import { lineOf, type SetLine } from "./line.js";
import { hasUnknownOrder } from "./order.js";
import type { Assignment, EntryError } from "./outcome.js";
import type { IndexStep, KeyStep, Statement, Step } from "./statements.js";

/** Provider 2's limit. Provider 3 has none, but longer lists are left open rather than built. */
export const MAX_INDEX = 65_536n;
/** From here on Go refuses to allocate the list, whatever the machine. */
const IMPOSSIBLE_INDEX = 1n << 44n;

/** The nulls that the entries of one release may pad their lists with. */
export const MAX_PADDING = 100_000;

/** What a run of entries shares while it builds one tree. */
export class Draft {
  paddingLeft = MAX_PADDING;
  /** The copies that the run has made. No finished tree holds them, so each entry need not copy them again. */
  readonly ownMembers = new Map<MapNode["members"], Map<string, ValuesMember>>();
}

/**
 * Writes one statement into a tree, copying what it changes. Provider 2 links Helm 3's parser and
 * provider 3 links Helm 2's, and the two differ in what they keep and report on the way back up.
 */
export class StatementWriter {
  assignment: Assignment | undefined;
  error: EntryError | undefined;
  lost = false;
  limit: string | undefined;
  /** The input ran out, which Helm passes up like an error. */
  #ended = false;
  /** Something unknown may have put more at this path than the tree shows. */
  #open = false;

  constructor(
    private readonly line: SetLine,
    private readonly statement: Statement,
    private readonly draft: Draft,
  ) {}

  write(root: MapNode): MapNode {
    return this.#writeMap(root, 0);
  }

  #writeMap(map: MapNode, depth: number): MapNode {
    const step = this.statement.steps[depth];
    if (step?.kind !== "key" || !step.isKnown) return this.#stopIn(map, step);
    this.#open ||= !!map.open;
    const existing = map.members.get(step.key)?.node;
    const node = this.#member(step, existing, depth + 1);
    if (!node || step.key === "") return map;
    const key = this.line.slice(step);
    return { ...map, members: this.#writable(map, depth).set(step.key, { key, node }) };
  }

  #writable({ members }: MapNode, depth: number): Map<string, ValuesMember> {
    // A write into a list's item can still be dropped on the way back up.
    if (this.statement.steps.slice(0, depth).some(({ kind }) => kind === "index")) return new Map(members);
    const writable = this.draft.ownMembers.get(members) ?? new Map(members);
    this.draft.ownMembers.set(writable, writable);
    return writable;
  }

  #member(step: KeyStep, existing: ValuesNode | undefined, next: number): ValuesNode | undefined {
    const wanted = this.#wantedAt(next);
    if (typeof wanted !== "string") {
      this.#ended = wanted.exhausted;
      return this.#assign(wanted.node, existing);
    }
    if (existing && existing.kind !== wanted) this.#conflict(step, existing, wanted);
    if (wanted === "list") return this.#writeList(this.#asList(step, existing), next);
    const inner = this.#writeMap(this.#asMap(step, existing), next);
    if (inner.members.size > 0 || inner.open) return inner;
    const replaces = this.line.provider === 2 ? !this.error && !this.#ended : !this.error?.crash;
    if (replaces && !this.#open) {
      const complaint = `key map ${this.line.show(step, JSON.stringify(step.key))} has no value`;
      // Provider 3 hides the inner error behind these words, but the cause and its place stay.
      const error = this.line.error("empty-key", step, complaint);
      this.error = this.error ? { ...this.error, message: error.message } : error;
    }
    return undefined;
  }

  #writeList(list: ListNode, depth: number): ListNode {
    const step = this.statement.steps[depth];
    if (step?.kind !== "index" || !step.isKnown) return this.#stopIn(list, step);
    this.#open ||= !!list.open;
    const index = Number(step.index);
    const existing = list.items[index];
    const node = this.#item(step, existing, depth + 1);
    if (this.line.provider === 2 && this.#ended && !this.#isChangedInPlace(existing, node)) {
      if (!this.#open) {
        this.lost = !!this.assignment;
        return list;
      }
    }
    if (step.index < 0n || step.index > MAX_INDEX) return this.#outOfRange(list, step);
    const gaps = Math.max(index - list.items.length, 0);
    if (gaps > this.draft.paddingLeft) {
      this.assignment = undefined;
      this.limit = `${MAX_PADDING} skipped list indexes`;
      return { ...list, open: true };
    }
    this.draft.paddingLeft -= gaps;
    const gap: ValuesNode = { kind: "scalar", value: null, ...this.#trace(step) };
    const items = list.items.concat(Array<ValuesNode>(gaps).fill(gap));
    items[index] = node;
    return { ...list, items };
  }

  #item(step: IndexStep, existing: ValuesNode | undefined, next: number): ValuesNode {
    const wanted = this.#wantedAt(next);
    if (typeof wanted !== "string") return this.#assign(wanted.node, existing);
    if (wanted === "map") return this.#writeMap(this.#asMap(step, existing), next);
    const isNull = existing?.kind === "scalar" && existing.value === null;
    if (existing && existing.kind !== "list" && !isNull) this.#conflict(step, existing, wanted);
    const list = this.#writeList(this.#asList(step, existing), next);
    // Helm starts a list in a list as Go's nil, which stays null until it gets an item.
    const isNil = existing?.kind !== "list" && list.items.length === 0 && !list.open;
    return isNil ? { kind: "scalar", value: null, ...this.#trace(step) } : list;
  }

  /** When the input runs out, provider 2 stores no item, so only changes to existing ones remain. */
  #isChangedInPlace(existing: ValuesNode | undefined, node: ValuesNode): boolean {
    return !!existing && (node.kind === "map" || existing.kind === "list");
  }

  #outOfRange(list: ListNode, step: IndexStep): ListNode {
    const index = this.line.show(step, String(step.index));
    this.assignment = undefined;
    if (this.line.provider === 2) {
      const complaint = `index of ${index} is greater than maximum supported index of ${MAX_INDEX}`;
      if (!this.#ended) this.error ??= this.line.error("index-too-large", step, complaint);
      return list;
    }
    if (step.index < 0n) {
      this.error = this.line.crash("negative-index", step, `runtime error: index out of range [${index}]`);
      return list;
    }
    if (step.index >= IMPOSSIBLE_INDEX) {
      this.error = this.line.crash("index-too-large", step, "runtime error: makeslice: len out of range");
    } else this.limit = `a list index of ${MAX_INDEX}`;
    return { ...list, open: true };
  }

  /** What the step before `depth` must hold. */
  #wantedAt(depth: number) {
    const { steps, ending } = this.statement;
    const step = steps[depth];
    if (step) return step.kind === "key" ? "map" : "list";
    return ending.kind === "value" ? ending : ending.within;
  }

  /** The statement ends in this map or list, or goes on through an unknown step. */
  #stopIn<T extends MapNode | ListNode>(node: T, unknownStep: Step | undefined): T {
    const { ending } = this.statement;
    if (ending.kind === "error") this.error ??= ending.error;
    if (unknownStep || ending.kind === "unknown") return { ...node, open: true };
    this.#ended = ending.kind === "end";
    return node;
  }

  #assign(value: ValuesNode, existing: ValuesNode | undefined): ValuesNode {
    const node = { ...value, overrode: overridden(existing) };
    const path = this.statement.steps.map((step) => (step.kind === "key" ? step.key : Number(step.index)));
    if (!path.includes("")) this.assignment = { path, node };
    return node;
  }

  /** Records the error. Writing goes on as if the node had not been there, so that the tree shows the entry. */
  #conflict(step: Step, existing: ValuesNode, wanted: "map" | "list"): void {
    if (!this.#isSurelyInTheWay(existing, wanted)) return;
    const complaint = `interface conversion: interface {} is ${goType(existing)}, not ${GO_TYPES[wanted]}`;
    const error =
      this.line.provider === 2
        ? this.line.error("conflict", step, `unable to parse key: ${complaint}`)
        : this.line.crash("conflict", step, complaint);
    this.error ??= { ...error, conflictsWith: existing };
  }

  #isSurelyInTheWay({ input, kind }: ValuesNode, wanted: "map" | "list"): boolean {
    if (input.form === "document") return kind !== "unknown" && !this.#open;
    // An unknown `set` value can be a list, but never a map.
    if (kind === "unknown" && (wanted === "list" || knownString(input.type) === "literal")) return false;
    if (input === this.line.entry || input.kind !== this.line.entry.kind) return true;
    const earlier = lineOf(input, this.line.provider);
    return !hasUnknownOrder(this.line) && !(earlier && hasUnknownOrder(earlier));
  }

  #asMap(step: Step, existing: ValuesNode | undefined): MapNode {
    if (existing?.kind === "map") return { ...existing, from: undefined };
    return { kind: "map", members: new Map(), ...this.#replacing(step, existing) };
  }

  #asList(step: Step, existing: ValuesNode | undefined): ListNode {
    if (existing?.kind === "list") return { ...existing, from: undefined };
    return { kind: "list", items: [], ...this.#replacing(step, existing) };
  }

  #replacing(step: Step, existing: ValuesNode | undefined) {
    return { ...this.#trace(step), open: existing?.kind === "unknown", overrode: overridden(existing) };
  }

  #trace(step: Step) {
    return { input: this.line.entry, span: this.line.spanOf(step), marks: Mark.none };
  }
}

/** Filling a gap in a list overrides nothing. */
function overridden(node: ValuesNode | undefined): ValuesNode | undefined {
  const isGap = node?.kind === "scalar" && node.input.form === "entry" && !node.text && !node.from;
  return isGap ? undefined : node;
}

const GO_TYPES = { map: "map[string]interface {}", list: "[]interface {}", unknown: "string" };

function goType(node: ValuesNode): string {
  if (node.kind !== "scalar") return GO_TYPES[node.kind];
  if (node.value === null) return "nil";
  if (typeof node.value === "boolean") return "bool";
  if (typeof node.value === "bigint") return "int64";
  return typeof node.value === "number" ? "float64" : "string";
}
