import type { SetEntry } from "../../helm/set/entry.js";
import { parseSetName, type SetSegment, stepOf } from "../../helm/set/name.js";
import { isMetadataMap, METADATA_GROUPS } from "../../knowledge/dotted-keys.js";
import { touches } from "../../text/source.js";
import type { Cursor } from "../cursor.js";
import { type Caret, caretIn, sourceRange } from "./caret.js";
import { memberValueSite } from "./object-site.js";
import type { Site } from "./site.js";

/** In the name or the value of a `set` entry. */
export function entrySite({ name, object }: SetEntry, cursor: Cursor): Site | undefined {
  const caret = caretIn(name, cursor);
  if (caret) return nameSite(caret, cursor);
  const member = object.members.get("value");
  const site = member && memberValueSite(member, [], cursor);
  return site && { ...site, path: parseSetName(name).map(stepOf) };
}

function nameSite(caret: Caret, cursor: Cursor): Site | undefined {
  const { text, offset, run } = caret;
  const segments = parseSetName(text);
  const touched = segments.findIndex((segment) => segment.kind === "key" && touches(segment, offset));
  // The dots of an annotation are often typed unescaped, and it is still one key.
  const annotation = segments.findIndex((_, index) => index <= touched && startsAnnotation(segments, index));
  const first = annotation < 0 ? touched : annotation;
  const parts = segments.slice(first, annotation < 0 ? touched + 1 : undefined);
  const [start, end] = [segments[first]?.start, parts.at(-1)?.end];
  if (start === undefined || end === undefined || !run.quoting) return undefined;
  // A string that is not closed yet holds the rest of its line.
  const wordEnd = offset + text.chars.slice(offset, end).search(/[\s,}\]]|$/);
  const range = sourceRange(caret, { start, end: wordEnd }, cursor);
  // Code that passes a key through `replace` escapes the dots itself.
  const isEscapedLater = run.via?.some(
    ({ expression: { node } }) => node?.kind === "call" && node.name.text === "replace",
  );
  return (
    range && {
      role: "key",
      parent: segments.slice(0, first).map(stepOf),
      name: parts.map(stepOf).join("."),
      siblings: [],
      range,
      syntax: isEscapedLater ? "plain" : "set",
      quoting: run.quoting,
    }
  );
}

function startsAnnotation(segments: readonly SetSegment[], index: number): boolean {
  const [map, first, second] = [segments[index - 1], segments[index], segments[index + 1]];
  if (map?.kind !== "key" || first?.kind !== "key" || !isMetadataMap(map.key)) return false;
  const isServiceDomain = first.key === "service" && second?.kind === "key" && /^(beta|kub)/.test(second.key);
  return isServiceDomain || !METADATA_GROUPS.has(first.key.toLowerCase());
}
