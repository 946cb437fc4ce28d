import type { Text } from "../../terraform/values/text.js";
import type { MapNode, ValuesNode, ValuesPath } from "./node.js";

export function nodeAt(root: ValuesNode, path: ValuesPath): ValuesNode | undefined {
  return path.reduce<ValuesNode | undefined>((node, step) => node && childOf(node, step), root);
}

/** Whether the path is set, or lies below something unknown or open. */
export function mayBeSet(root: ValuesNode, path: ValuesPath): boolean {
  let node: ValuesNode | undefined = root;
  for (const step of path) {
    if (node.kind === "unknown" || (node.kind !== "scalar" && node.open)) return true;
    node = childOf(node, step);
    if (!node) return false;
  }
  return true;
}

function childOf(node: ValuesNode, step: string | number): ValuesNode | undefined {
  if (typeof step === "number") return node.kind === "list" ? node.items[step] : undefined;
  return node.kind === "map" ? node.members.get(step)?.node : undefined;
}

export interface Visit {
  readonly path: ValuesPath;
  readonly node: ValuesNode;
  /** Absent for the root and for the items of a list. */
  readonly key?: Text | undefined;
}

/** Every node, the root included, each before its children. */
export function* walk(root: ValuesNode): Iterable<Visit> {
  const pending: Visit[] = [{ path: [], node: root }];
  for (let visit = pending.pop(); visit; visit = pending.pop()) {
    yield visit;
    for (const child of childrenOf(visit).reverse()) pending.push(child);
  }
}

function childrenOf({ path, node }: Visit): Visit[] {
  if (node.kind === "list") return node.items.map((item, index) => ({ path: [...path, index], node: item }));
  if (node.kind !== "map") return [];
  return Array.from(node.members, ([name, member]) => ({ path: [...path, name], ...member }));
}

/** For people: `env[0].name`, or `annotations."example.com/a"`. */
export function formatPath(path: ValuesPath): string {
  return path
    .map((step, index) => {
      if (typeof step === "number") return `[${step}]`;
      return (index > 0 ? "." : "") + (/^[\p{L}\p{N}_/-]+$/u.test(step) ? step : JSON.stringify(step));
    })
    .join("");
}

export type PlainValue = string | number | bigint | boolean | null | PlainValue[] | PlainMap;

export interface PlainMap {
  [key: string]: PlainValue;
}

export interface PlainValues {
  /** Unknown values are null. Nothing is masked. */
  readonly values: PlainMap;
  readonly unknown: ValuesPath[];
  /** The maps and lists that can hold more than `values` shows. */
  readonly open: ValuesPath[];
}

export function toPlain(root: MapNode): PlainValues {
  const unknown: ValuesPath[] = [];
  const open: ValuesPath[] = [];
  for (const { path, node } of walk(root)) {
    if (node.kind === "unknown") unknown.push(path);
    else if (node.kind !== "scalar" && node.open) open.push(path);
  }
  return { values: plainMap(root), unknown, open };
}

export function plainValue(node: ValuesNode): PlainValue {
  if (node.kind === "map") return plainMap(node);
  if (node.kind === "list") return node.items.map(plainValue);
  return node.kind === "scalar" ? node.value : null;
}

/** `fromEntries` defines properties, so `__proto__` is a key like any other. */
function plainMap(map: MapNode): PlainMap {
  return Object.fromEntries(Array.from(map.members, ([name, { node }]) => [name, plainValue(node)]));
}

export function startsWithPath(path: ValuesPath, prefix: ValuesPath): boolean {
  return prefix.every((step, index) => step === path[index]);
}
