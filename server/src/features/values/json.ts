import type { Release } from "../../helm/release.js";
import { maskSecrets } from "../../helm/values/mask.js";
import { formatPath, type PlainValue, toPlain } from "../../helm/values/tree.js";
import { escapeInvisible } from "../invisible.js";
import type { ValuesOptions } from "./scalar.js";

/** The text of `values --format json`. */
export function valuesJson(releases: readonly Release[], { showSensitive }: ValuesOptions = {}): string {
  const entries = releases.map((release) => {
    const { values, unknown, open } = toPlain(showSensitive ? release.values : maskSecrets(release.values));
    return {
      address: release.address,
      values,
      // Sorted, so that the order in which entries apply does not show.
      unknown: unknown.map(formatPath).sort(),
      error: release.error?.message ?? null,
      open: open.map((path) => formatPath(path) || ".").sort(),
      presence: release.resource.presence,
      provider: release.provider.major,
    };
  });
  return `${toJson({ releases: entries }, "")}\n`;
}

/** `JSON.stringify` refuses a bigint, and a number would lose the last digits of a 64-bit integer. */
function toJson(value: PlainValue, indent: string): string {
  if (typeof value === "bigint") return String(value);
  if (value === null || typeof value !== "object") return escapeInvisible(JSON.stringify(value));
  const inner = `${indent}  `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const parts = Array.isArray(value)
    ? value.map((item) => toJson(item, inner))
    : Object.entries(value).map(([key, member]) => `${toJson(key, inner)}: ${toJson(member, inner)}`);
  if (parts.length === 0) return `${open}${close}`;
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}
