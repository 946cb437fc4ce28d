import type { ValuesDocument } from "../../helm/values/document.js";
import { Text } from "../../terraform/values/text.js";
import type { StringValue } from "../../terraform/values/value.js";
import { type Cursor, isOn } from "../cursor.js";
import { type Caret, caretIn, sourceRange } from "./caret.js";
import { objectSite } from "./object-site.js";
import type { Site } from "./site.js";
import { yamlPlaceAt } from "./yaml-place.js";

/** In an item of `values`. It goes by the text alone, so the YAML need not parse. */
export function documentSite({ value }: ValuesDocument, cursor: Cursor): Site | undefined {
  if (value.kind !== "string") return undefined;
  if (value.encodes) return objectSite(value.encodes, [], cursor);
  const embedded = embeddedSite(value.text, cursor);
  if (embedded) return embedded;
  const caret = caretIn(value.text, cursor) ?? caretInTemplate(value, cursor);
  const place = caret && yamlPlaceAt(caret.text.chars, caret.offset);
  const range = place && sourceRange(caret, place, cursor);
  if (!range || !caret.run.quoting) return undefined;
  const base = {
    range,
    syntax: place.isQuoted ? "yaml-quoted" : "yaml",
    quoting: caret.run.quoting,
  } as const;
  if (place.role === "value") return { ...base, role: "value", path: place.path };
  const name = caret.text.chars.slice(place.start, place.end);
  const { path: parent, siblings, lacksColon } = place;
  return { ...base, role: "key", parent, name, siblings, lacksColon };
}

/** In a `${jsonencode({ … })}` inside the text. */
function embeddedSite(text: Text, cursor: Cursor): Site | undefined {
  const seen = new Set<unknown>();
  for (const [offset, run] of text.entries()) {
    const value = run.via?.[0]?.value;
    if (value?.kind !== "string" || !value.encodes || seen.has(value)) continue;
    seen.add(value);
    const place = yamlPlaceAt(text.chars.slice(0, offset), offset);
    const site = place && objectSite(value.encodes, place.path, cursor);
    if (site) return site;
  }
  return undefined;
}

/** The text of a branch that is not taken is not in the string, so the template is read as it is written. */
function caretInTemplate({ text, origin }: StringValue, cursor: Cursor): Caret | undefined {
  const { file } = cursor;
  if (origin.node?.kind === "template" && origin.node.style === "heredoc" && isOn(cursor, origin)) {
    const { content } = origin.node;
    return caretIn(
      Text.literal(file.text.slice(content.start, content.end), file.span(content), "heredoc"),
      cursor,
    );
  }
  if (!text.runs.some(({ quoting, span }) => quoting === "file" && span?.file === file)) return undefined;
  return caretIn(Text.literal(file.text, file.span({ start: 0, end: file.text.length }), "file"), cursor);
}
