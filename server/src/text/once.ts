/** Computes on the first call, and gives the same result from then on. */
export function once<T extends object | boolean>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

/** Computes once for each key, and keeps the result for as long as the key lives. */
export function oncePer<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, { readonly result: Result }>();
  return (key) => {
    let known = results.get(key);
    if (!known) results.set(key, (known = { result: compute(key) }));
    return known.result;
  };
}
