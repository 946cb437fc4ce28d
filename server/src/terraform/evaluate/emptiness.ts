import type { Value } from "../values/value.js";

/** What names a resource or reaches it. Providers fill these in for all that they create or find. */
const IDENTIFYING = new Set(["id", "name", "arn", "address", "ip_address", "public_ip", "allocation_id"]);

/** Whether `==` tests such an attribute for `""` or null, as modules do to tell whether a caller gave one. */
export function testsIdentityForEmptiness(left: Value, right: Value): boolean {
  return (isIdentity(left) && isBlank(right)) || (isIdentity(right) && isBlank(left));
}

function isIdentity(value: Value): boolean {
  if (value.kind !== "unknown" || value.failure || value.alternatives || !value.reference) return false;
  const { target, path } = value.reference;
  const isCertain = "presence" in target && target.presence === "on";
  return isCertain && path.length === 1 && IDENTIFYING.has(String(path[0]));
}

function isBlank(value: Value): boolean {
  return value.kind === "null" || (value.kind === "string" && value.text.length === 0);
}
