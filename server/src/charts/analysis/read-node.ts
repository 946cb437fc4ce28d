import type { Consumption, Site, Use } from "./chart-reads.js";

export interface RecordedUse {
  readonly use: Use;
  /** Keys that `omit` took out first. */
  readonly without: readonly string[];
}

/** One place in the tree of values that the templates reach. */
export class ReadNode {
  private static count = 0;
  readonly id = ReadNode.count++;
  readonly children = new Map<string, ReadNode>();
  readonly uses = new Map<string, RecordedUse>();
  /** Every member, as `range` visits them. */
  each: ReadNode | undefined;
  /** A member whose key is not known. */
  some: ReadNode | undefined;
  /** Stands for the keys of the members, so that their uses are gathered like those of a value. */
  keys: ReadNode | undefined;
  /** Anything in it may matter. */
  open = false;
  /** Whether it is empty matters, so even a key that nothing reads can change the output. */
  emptinessMatters = false;

  constructor(
    readonly parent?: ReadNode,
    /** Undefined for the root, `each`, `some` and `keys`. */
    readonly name?: string,
  ) {}

  child(name: string): ReadNode {
    let child = this.children.get(name);
    if (!child) this.children.set(name, (child = new ReadNode(this, name)));
    return child;
  }

  descend(path: readonly string[]): ReadNode {
    return path.reduce<ReadNode>((node, name) => node.child(name), this);
  }

  eachMember(): ReadNode {
    return (this.each ??= new ReadNode(this));
  }

  someMember(): ReadNode {
    return (this.some ??= new ReadNode(this));
  }

  memberKeys(): ReadNode {
    this.eachMember();
    return (this.keys ??= new ReadNode(this));
  }

  record(consumption: Consumption, { file, offset }: Site, without: readonly string[] = []): void {
    const literals = consumption.kind === "compared" ? consumption.literals.join() : "";
    const key = `${consumption.kind} ${offset} ${file} ${literals} ${without.join()}`;
    if (!this.uses.has(key)) this.uses.set(key, { use: { ...consumption, file, offset }, without });
  }

  /** Undefined when a step has no name. */
  path(): string[] | undefined {
    if (!this.parent) return [];
    const above = this.parent.path();
    return above && this.name !== undefined ? [...above, this.name] : undefined;
  }

  isInside(ancestor: ReadNode): boolean {
    return this.parent !== undefined && (this.parent === ancestor || this.parent.isInside(ancestor));
  }
}
