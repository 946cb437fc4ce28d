import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { alternativeDocuments, type ValuesDocument } from "../../helm/values/document.js";
import type { ValuesNode } from "../../helm/values/node.js";
import { toText } from "../../terraform/values/convert.js";
import { possibleValues } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE, type Text } from "../../terraform/values/text.js";
import { oncePer } from "../../text/once.js";
import { encloses, type Span } from "../../text/source.js";

/** A value path, and all the text that writes it. */
interface Writing {
  readonly path: string;
  readonly spans: readonly Span[];
}

/**
 * The path that is written at the first of some places; the others decide where that text serves several
 * paths. It is spelled as a `set` name, without list indexes, since those shift when an item is added.
 */
export function valuePathAt(release: Release, places: readonly Span[]): string | undefined {
  let candidates = writingsOf(release);
  for (const place of places) {
    const closest = closestTo(place, candidates);
    if (new Set(closest.map(({ path }) => path)).size === 1) return closest[0]?.path;
    if (closest.length > 0) candidates = closest;
  }
  return undefined;
}

export function writesPath(release: Release, path: string): boolean {
  return writingsOf(release).some((writing) => writing.path === path);
}

function closestTo(place: Span, writings: readonly Writing[]): Writing[] {
  const start = { ...place, end: Math.min(place.start + 1, place.end) };
  let closest: Writing[] = [];
  let least = Infinity;
  for (const writing of writings) {
    let size = Infinity;
    for (const span of writing.spans) if (encloses(span, start)) size = Math.min(size, span.end - span.start);
    if (size < least) [closest, least] = [[writing], size];
    else if (size === least && size < Infinity) closest.push(writing);
  }
  return closest;
}

const writingsOf = oncePer((release: Release): readonly Writing[] => {
  const documents = release.documents.flatMap((document) => [document, ...alternativeDocuments(document)]);
  return [...release.entries.map(entryWriting), ...documents.flatMap(documentWritings)];
});

function entryWriting({ name, value, object }: SetEntry): Writing {
  const values = possibleValues(value).flatMap((each) => [each.origin, ...spansOf(toText(each))]);
  return {
    path: withoutValues(name).replace(/\[\d+\]/g, "[]"),
    spans: [object.origin, ...spansOf(name), ...values],
  };
}

function documentWritings({ root, duplicates }: ValuesDocument): Writing[] {
  const writings: Writing[] = [];
  const visit = (node: ValuesNode, path: string, keySpans: readonly Span[]): void => {
    const isLeaf = node.kind === "scalar" || node.kind === "unknown";
    // A map or list starts where its first member does, so only its key stands for it.
    if (path)
      writings.push({ path, spans: [...keySpans, ...(isLeaf ? [node.span, ...spansOf(node.text)] : [])] });
    if (node.kind === "list") for (const item of node.items) visit(item, `${path}[]`, []);
    if (node.kind !== "map") return;
    const written = node.from?.kind === "map" ? node.from.members : undefined;
    for (const [name, { key, node: child }] of node.members) {
      const step = hasMark(key, Mark.sensitive) ? "*" : upToValue(name).replaceAll(".", "\\.");
      const earlier = duplicates.filter(({ later }) => later.span?.start === key.span?.start);
      const spans = [...spansOf(key), ...earlier.flatMap((each) => spansOf(each.earlier))];
      const site = child.kind === "map" || child.kind === "list" ? undefined : written?.get(name)?.site;
      visit(child, path ? `${path}.${step}` : step, site ? [...spans, site] : spans);
    }
  };
  if (root) visit(root, "", []);
  return writings;
}

function spansOf(text: Text | undefined): Span[] {
  return text?.runs.flatMap(({ span, via }) => [span, via?.[0]?.span].filter((each) => !!each)) ?? [];
}

function withoutValues(name: Text): string {
  if (name.runs.some((run) => !run.text && hasMark(run, Mark.sensitive))) return "*";
  return upToValue(name.runs.map((run) => (hasMark(run, Mark.sensitive) ? HOLE : run.text)).join(""));
}

/** A mistaken name or key can hold its value, as in `password=…`. */
function upToValue(name: string): string {
  return name.replace(/[=:,\s].*/s, HOLE).replaceAll(HOLE, "*");
}
