import { ANY_MEMBER, type Reading, type Use, type ValuesPath } from "./chart-reads.js";
import type { Defaults } from "./defaults.js";
import type { ReadNode } from "./read-node.js";

/** Uses that depend on everything inside the value. */
const WHOLE_USES = new Set<Use["kind"]>(["printed", "quoted", "compared", "dumped", "other"]);

const MAX_LISTED_DEPTH = 50;

interface Match {
  readonly node: ReadNode;
  /** False below a member whose key is not known, where the path may or may not lead. */
  readonly isSure: boolean;
}

/** Answers questions about the finished tree of reads. */
export class ReadTree {
  constructor(
    private readonly root: ReadNode,
    private readonly defaults: Defaults,
  ) {}

  lookup(path: ValuesPath): Reading {
    let matches: readonly Match[] = [{ node: this.root, isSure: true }];
    const passed: ReadNode[] = [];
    const inherited: Use[] = [];
    let isOpen = false;
    for (const [depth, step] of path.entries()) {
      for (const { node, isSure } of matches) {
        passed.push(node);
        isOpen ||= node.open;
        for (const { use, without } of node.uses.values()) {
          if (!WHOLE_USES.has(use.kind) || without.includes(String(step))) continue;
          isOpen = true;
          inherited.push(use.kind === "dumped" && isSure ? use : asOther(use));
        }
      }
      matches = matches.flatMap((match) => stepInto(match, step));
      if (matches.length > 0) continue;
      if (inherited.some((use) => use.kind === "dumped")) return { status: "read", uses: inherited };
      return isOpen || passed.some((node) => this.isFilledByAnyKey(node))
        ? { status: "open" }
        : { status: "unread", depth };
    }
    const uses = [...matches.flatMap(usesOf), ...inherited];
    const isRead = matches.some(({ isSure }) => isSure) || inherited.some((use) => use.kind === "dumped");
    return isRead ? { status: "read", uses } : { status: "open" };
  }

  /** Under `with .Values.proxy`, any key at all turns the block on, unless the defaults have already. */
  private isFilledByAnyKey(node: ReadNode): boolean {
    const isMemberOnlyCounted = node.name === undefined && node.children.size === 0 && !node.each;
    if (node !== this.root && isMemberOnlyCounted) return true;
    return node.emptinessMatters && node !== this.root && !this.defaults.isFilledMap(node);
  }

  keysAt(path: ValuesPath): string[] {
    const matches = path.reduce<readonly Match[]>(
      (outer, step) => outer.flatMap((match) => stepInto(match, step)),
      [{ node: this.root, isSure: true }],
    );
    return [...new Set(matches.flatMap(({ node }) => [...node.children.keys()]))];
  }

  *paths(nodes: readonly ReadNode[] = [this.root], above: readonly string[] = []): Generator<string[]> {
    if (above.length >= MAX_LISTED_DEPTH) return;
    for (const name of new Set(nodes.flatMap((node) => [...node.children.keys()]))) {
      yield [...above, name];
      yield* this.paths(
        nodes.flatMap((node) => node.children.get(name) ?? []),
        [...above, name],
      );
    }
    const members = nodes.flatMap(({ each, some }) => [each ?? [], some ?? []].flat());
    if (members.length === 0) return;
    yield [...above, ANY_MEMBER];
    yield* this.paths(members, [...above, ANY_MEMBER]);
  }
}

function stepInto({ node, isSure }: Match, step: string | number): Match[] {
  const named = typeof step === "string" ? node.children.get(step) : undefined;
  return [
    ...(named ? [{ node: named, isSure }] : []),
    ...(node.each ? [{ node: node.each, isSure }] : []),
    ...(node.some ? [{ node: node.some, isSure: false }] : []),
  ];
}

function usesOf({ node, isSure }: Match): Use[] {
  return [...node.uses.values()].map(({ use }) => {
    if (!isSure) return asOther(use);
    return use.kind === "ranged" ? { ...use, keys: keyStyleOf(node) } : use;
  });
}

function keyStyleOf({ keys }: ReadNode): "bare" | "quoted" | undefined {
  const kinds = [...(keys?.uses.values() ?? [])]
    .map(({ use }) => use.kind)
    .filter((kind) => kind !== "compared" && kind !== "tested");
  if (kinds.length === 0 || kinds.some((kind) => kind !== kinds[0])) return undefined;
  if (kinds[0] === "printed") return "bare";
  return kinds[0] === "quoted" ? "quoted" : undefined;
}

function asOther({ file, offset }: Use): Use {
  return { kind: "other", file, offset };
}
