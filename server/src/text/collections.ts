/** Adds to the list under a key, which starts one if there is none. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The groups in the order of their first items. Node 20 lacks `Map.groupBy`. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** How many items two sequences share at their start, and then how many of the rest at their end. */
export function sharedEnds<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): { head: number; tail: number } {
  const shortest = Math.min(a.length, b.length);
  let head = 0;
  while (head < shortest && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shortest && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return { head, tail };
}

/** The items of all the parts, or undefined if any part is: a change is made whole or not at all. */
export function allOrNone<Item>(parts: readonly (readonly Item[] | undefined)[]): Item[] | undefined {
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}
