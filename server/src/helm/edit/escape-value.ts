import { endsWithHeredoc } from "../../hcl/edit/layout.js";
import { rewriteText, wrapExpression } from "../../terraform/rewrite.js";
import type { Text } from "../../terraform/values/text.js";
import type { Origin } from "../../terraform/values/value.js";
import { allOrNone } from "../../text/collections.js";
import { type Edit, withoutRepeats } from "../../text/edit.js";
import { encloses } from "../../text/source.js";
import type { Release } from "../release.js";
import type { SetEntry } from "../set/entry.js";
import { valueText } from "../set/value-text.js";

const ESCAPE_COMMAS = String.raw`, ",", "\\,")`;
const ESCAPE_ALL = String.raw`, "/([\\\\,{])/", "\\$1")`;
/** Each character is looked for in every run of its text. Past this, `replace` is the better fix anyway. */
const MAX_ESCAPE_WORK = 1_000_000;

/** Puts a backslash before characters of an entry's value: in its own literal, or else through `replace`. */
export function escapeValue(
  release: Release,
  entry: SetEntry,
  text: Text,
  offsets: readonly number[],
): Edit[] | undefined {
  const site = entry.object.members.get("value")?.site;
  if (!site) return undefined;
  const inPlace = escapeAtSource(text, offsets);
  const isEncoded = entry.value.kind === "string" && entry.value.encodes;
  if (inPlace?.every((edit) => encloses(site, edit)) && !isEncoded) return inPlace;

  // In a loop, `replace` also changes the other entries, whose escapes and lists may be deliberate.
  const others = entriesAt(release, site).filter((other) => other !== entry);
  if (others.some((other) => /^\{|\\/.test(valueText(other)?.chars ?? "")))
    return isEncoded ? undefined : inPlace;
  if (!isEncoded && /\\[,{]/.test(text.chars)) return inPlace;
  const onlyCommas = !isEncoded && offsets.every((offset) => text.chars[offset] === ",");
  return wrapExpression(site, "replace(", onlyCommas ? ESCAPE_COMMAS : ESCAPE_ALL);
}

/** Makes whatever text an expression gives pass through the `set` grammar intact. */
export function escapeExpression(site: Origin): Edit[] | undefined {
  return wrapExpression(site, "replace(", ESCAPE_ALL);
}

/** The same for an expression that is yet to be written. */
export function escapedExpression(expression: string): string {
  return `replace(${expression}${endsWithHeredoc(expression) ? "\n" : ""}${ESCAPE_ALL}`;
}

const entriesBySite = new WeakMap<Release, ReadonlyMap<Origin["node"], readonly SetEntry[]>>();

/** The entries whose value is written at one place. A loop makes several. */
export function entriesAt(release: Release, site: Origin | undefined): readonly SetEntry[] {
  if (!entriesBySite.has(release)) {
    const groups = new Map<Origin["node"], SetEntry[]>();
    for (const entry of release.entries) {
      const node = entry.object.members.get("value")?.site?.node;
      const group = groups.get(node) ?? [];
      group.push(entry);
      groups.set(node, group);
    }
    entriesBySite.set(release, groups);
  }
  return entriesBySite.get(release)?.get(site?.node) ?? [];
}

export function escapeAtSource(text: Text, offsets: readonly number[]): Edit[] | undefined {
  if (offsets.length * text.runs.length > MAX_ESCAPE_WORK) return undefined;
  const edits = offsets.map((offset) =>
    rewriteText(text, offset, offset + 1, `\\${text.chars.charAt(offset)}`),
  );
  return edits.length > 0 ? withoutRepeats(allOrNone(edits)) : undefined;
}
