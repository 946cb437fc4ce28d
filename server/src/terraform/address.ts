/** The `count` index or `for_each` key of an instance; undefined where there is none, or it is unknown. */
export type InstanceKey = string | number | undefined;

/** What follows a name in an address: `[0]`, `["k"]` or nothing. */
export function keySuffix(key: InstanceKey): string {
  return key === undefined ? "" : `[${JSON.stringify(key)}]`;
}

export function joinAddress(moduleAddress: string, address: string): string {
  return moduleAddress ? `${moduleAddress}.${address}` : address;
}
