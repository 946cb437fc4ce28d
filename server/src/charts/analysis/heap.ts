import {
  type Atom,
  type Dict,
  dict,
  distinct,
  literal,
  mapAtoms,
  NIL,
  reference,
  rendered,
  mayHoldTemplate,
  union,
  UNKNOWN,
  unknownLike,
  type Value,
} from "./abstract-value.js";
import type { ReadNode } from "./read-node.js";

/** About five times what kube-prometheus-stack takes. */
export const MAX_ANALYSIS_STEPS = 1_500_000;

/** Ends the analysis of a chart that would take too long. Its message names the limit. */
export class TooComplexError extends Error {}

/** Reads from and writes to maps and lists, the user's values among them. */
export class Heap {
  /** What templates stored in the user's values with `set` and `merge`, and what Helm copies there. */
  private readonly overlays = new Map<ReadNode, Value>();
  /** Holds what `set` stored at a node, as one of its overlays. */
  private readonly dictsOver = new Map<ReadNode, Dict>();
  /** The nodes with an overlay at or below them. */
  private readonly changedNodes = new Set<ReadNode>();
  private steps = 0;
  /** Counts the changes to the user's values and to contexts, which every template can see. */
  sharedChanges = 0;
  /** The serial number of the oldest dict that changed since this was last reset. */
  oldestChanged = Infinity;

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_ANALYSIS_STEPS) throw new TooComplexError(`${MAX_ANALYSIS_STEPS} steps of analysis`);
  }

  /** The value with all that shows through it: the bases of dicts, and what was stored over references. */
  layers(value: Value): Value {
    this.spend(value.length);
    if (value.every((atom) => this.beneath(atom).length === 0)) return value;
    const found = new Map(value.map((atom) => [atom.id, atom]));
    for (const atom of found.values()) {
      for (const layer of this.beneath(atom)) found.set(layer.id, layer);
    }
    this.spend(found.size);
    return [...found.values()];
  }

  private beneath(atom: Atom): Value {
    if (atom.kind === "dict") return atom.bases;
    return (atom.kind === "reference" && this.overlays.get(atom.node)) || [];
  }

  field(value: Value, name: string): Value {
    const found = mapAtoms(this.layers(value), (atom) => {
      if (atom.kind === "reference")
        return atom.without.includes(name) ? NIL : this.stepTo(atom.node.child(name));
      if (atom.kind === "list") return (atom.isExact && atom.items[Number(name.slice(1))]) || membersOf(atom);
      if (atom.kind !== "dict") return partOf(atom);
      const isAbsent = atom.bases.length === 0 && (atom.isContext || !atom.isShared);
      return union(atom.entries.get(name) ?? (isAbsent ? NIL : []), atom.rest);
    });
    return found.length > 0 ? found : UNKNOWN;
  }

  /** What was stored in a member by its name is found by `range` too, and the other way round. */
  private stepTo(member: ReadNode): Value {
    const { parent } = member;
    if (!parent || !this.changedNodes.has(parent)) return reference(member);
    const siblings = [
      parent.each,
      parent.some,
      ...(member.name === undefined ? parent.children.values() : []),
    ];
    const changed = siblings.flatMap((node) => (node && this.changedNodes.has(node) ? reference(node) : []));
    return union(reference(member), changed);
  }

  /** As `index` does. */
  member(value: Value, key: Value): Value {
    return mapAtoms(this.layers(key), (keyAtom) => {
      if (keyAtom.kind === "literal" && typeof keyAtom.value === "string")
        return this.field(value, keyAtom.value);
      const position = keyAtom.kind === "literal" ? keyAtom.value : undefined;
      return mapAtoms(this.layers(value), (atom) => {
        if (atom.kind === "list" && atom.isExact && typeof position === "number")
          return atom.items[position] ?? UNKNOWN;
        if (atom.kind !== "reference") return union(membersOf(atom), NIL);
        const isOwnKey = "node" in keyAtom && keyAtom.node === atom.node.keys;
        return this.stepTo(isOwnKey ? atom.node.eachMember() : atom.node.someMember());
      });
    });
  }

  members(value: Value): Value {
    return mapAtoms(this.layers(value), (atom) =>
      atom.kind === "reference" ? this.stepTo(atom.node.eachMember()) : membersOf(atom),
    );
  }

  keys(value: Value): Value {
    return mapAtoms(this.layers(value), (atom) => {
      if (atom.kind === "reference") return reference(atom.node.memberKeys());
      if (atom.kind === "files") return unknownLike(atom.pattern);
      if (atom.kind !== "dict") return UNKNOWN;
      return [...[...atom.entries.keys()].flatMap(literal), ...(atom.rest.length > 0 ? UNKNOWN : [])];
    });
  }

  /** Every atom in it, at any depth, but for the dicts and lists themselves. */
  leaves(value: Value, enters: (inner: Dict) => boolean = () => true): Value {
    const found = new Map(value.map((atom) => [atom.id, atom]));
    for (const atom of found.values()) {
      if (atom.kind === "dict" && !enters(atom)) continue;
      for (const inner of this.inside(atom)) found.set(inner.id, inner);
    }
    this.spend(found.size);
    return [...found.values()].filter((atom) => atom.kind !== "dict" && atom.kind !== "list");
  }

  private inside(atom: Atom): Value {
    if (atom.kind === "list") return membersOf(atom);
    if (atom.kind === "dict") return [...atom.bases, ...membersOf(atom)];
    if (atom.kind !== "reference" || !this.changedNodes.has(atom.node)) return [];
    this.spend(this.overlays.size);
    const stored: Atom[] = [];
    for (const [node, overlay] of this.overlays) {
      if (node === atom.node || node.isInside(atom.node)) stored.push(...overlay);
    }
    return stored;
  }

  /** As `set` does, under an unknown key when `name` is undefined. False when the target is not a map that is followed. */
  store(target: Value, name: string | undefined, value: Value): boolean {
    for (const atom of target) {
      if (atom.kind === "dict") this.storeInDict(atom, name, value);
      if (atom.kind === "reference") this.storeInDict(this.dictOver(atom.node), name, value);
    }
    return target.some(isFollowedMap);
  }

  private dictOver(node: ReadNode): Dict {
    let over = this.dictsOver.get(node);
    if (!over) this.dictsOver.set(node, (over = { ...dict(), isShared: true }));
    this.overlay(node, [over]);
    return over;
  }

  private storeInDict(target: Dict, name: string | undefined, value: Value): void {
    // The store may lie in a branch, so a new key may still be absent.
    const before = name === undefined ? target.rest : (target.entries.get(name) ?? NIL);
    const after = union(before, value);
    if (after === before) return;
    if (name === undefined) target.rest = after;
    else target.entries.set(name, after);
    this.noteChange(target);
  }

  /** As `merge` does. False when the target is not a map that is followed. */
  mergeInto(target: Value, source: Value): boolean {
    for (const atom of target) {
      if (atom.kind === "reference") this.overlay(atom.node, source);
      if (atom.kind !== "dict") continue;
      const before = atom.bases;
      atom.bases = union(before, source);
      if (atom.bases !== before) this.noteChange(atom);
    }
    return target.some(isFollowedMap);
  }

  overlay(node: ReadNode, value: Value): void {
    const before = this.overlays.get(node) ?? [];
    const after = union(before, value);
    if (after === before) return;
    this.overlays.set(node, after);
    for (let inner: ReadNode | undefined = node; inner; inner = inner.parent) this.changedNodes.add(inner);
    this.sharedChanges++;
  }

  private noteChange(changed: Dict): void {
    if (changed.isShared) this.sharedChanges++;
    else this.oldestChanged = Math.min(this.oldestChanged, changed.serial);
  }
}

function isFollowedMap(atom: Atom): boolean {
  return atom.kind === "dict" || atom.kind === "reference";
}

function membersOf(atom: Atom): Value {
  if (atom.kind === "list") return distinct(atom.items.flat());
  if (atom.kind === "dict") return distinct([...[...atom.entries.values()].flat(), ...atom.rest]);
  return atom.kind === "literal" && atom.value === null ? [] : partOf(atom);
}

/** A part of something opaque may still hold template text, so it remembers where it came from. */
function partOf(atom: Atom): Value {
  if (atom.kind === "literal" && atom.value === null) return NIL;
  if (atom.kind === "rendered") return [rendered(atom, "other", atom.site), ...UNKNOWN];
  return atom.kind === "files" || mayHoldTemplate(atom) ? [atom, ...UNKNOWN] : UNKNOWN;
}
