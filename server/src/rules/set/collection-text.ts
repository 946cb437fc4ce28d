import { isJsonFile } from "../../hcl/edit/layout.js";
import { entriesAt } from "../../helm/edit/escape-value.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { valueText } from "../../helm/set/value-text.js";
import { computedTextOf } from "../../helm/values/computed-text.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { collectionKindOf } from "../../terraform/values/inspect.js";
import type { Value } from "../../terraform/values/value.js";
import { type Edit, surround } from "../../text/edit.js";
import { encloses } from "../../text/source.js";
import { knownChartOf } from "../chart-values/known-chart.js";
import type { ProposedFix } from "../rule.js";
import { pathOf } from "./entry-places.js";
import { decodeIntoValuesFix, encodedValue } from "./move-to-values.js";

/** Items without quotes, as in `[a, b]`. */
const BARE_LIST = /^\[\s*([\w./*-]+(?:\s*,\s*[\w./*-]+)*)\s*\]$/;
const JSON_LIST = /^\[\s*(["'{].*)?\]\s*$/s;
const YAML_LIST = /^\s*- .*\n/;
const YAML_MAP = /^\s*["']?[\w./-]+["']?:( .*)?\r?\n/;

/** Maps of Kubernetes objects, which charts pass on whole under the same names. */
export const MAP_FIELDS = /^(resources|affinity|(pod|container)?[sS]ecurityContext)$/;

/** The same for lists. Names such as `extraEnv` and `extraVolumes` are not, as many charts take those as text. */
const LIST_FIELDS = /^(tolerations|imagePullSecrets|topologySpreadConstraints|hostAliases|hosts|tls)$/;

/** Lines of YAML, as charts take them that pass a value through `tpl`. */
export function isYamlBlock(entry: SetEntry): boolean {
  const chars = valueText(entry)?.chars ?? "";
  return YAML_LIST.test(chars) || YAML_MAP.test(chars);
}

export function isListField(entry: SetEntry): boolean {
  return LIST_FIELDS.test(String(pathOf(entry)?.at(-1)));
}

/** The collection that an entry's text spells out in JSON or YAML. */
export function spelledShape(entry: SetEntry): "list" | "map" | undefined {
  const encoded = encodedValue(entry.value);
  if (encoded) return collectionKindOf(encoded);
  const chars = valueText(entry)?.chars ?? "";
  if ([BARE_LIST, JSON_LIST, YAML_LIST].some((pattern) => pattern.test(chars))) return "list";
  return YAML_MAP.test(chars) ? "map" : undefined;
}

/** What unknown JSON holds, where a variable's type or the attribute that gives it tells. */
export function unknownJsonShape(value: Value): "list" | "map" | undefined {
  if (value.kind === "unknown" && computedTextOf(value).form === "json-object") return "map";
  const { node } = value.origin;
  const isJson = value.kind === "unknown" && node?.kind === "call" && node.name.text === "jsonencode";
  return isJson ? collectionKindOf(encodedValue(value)) : undefined;
}

/** Whether the pinned chart has a list under the entry's name, and nothing in it that handles text there. */
export function chartTakesList(release: Release, entry: SetEntry): boolean {
  const path = pathOf(entry);
  const known = knownChartOf(release);
  if (!path || !known?.isPinned || !Array.isArray(known.defaults.at(path)?.value)) return false;
  const reading = known.reads.lookup(path);
  return reading.status === "read" && reading.uses.every(({ kind }) => /^(ranged|dumped|tested)$/.test(kind));
}

/** Whether the chart's own default under the entry's name is text. */
export function chartTakesText(release: Release, entry: SetEntry): boolean {
  const path = pathOf(entry);
  return !!path && typeof knownChartOf(release)?.defaults.at(path)?.value === "string";
}

/** Makes a list of a value that is one item, items between commas, or a list written as text. */
export function listFix(release: Release, entry: SetEntry): ProposedFix {
  const edits = inBraces(release, entry);
  if (edits || !spelledShape(entry)) return { title: "Make it a list, in braces", safe: false, edits };
  return decodeIntoValuesFix(release, entry);
}

function inBraces(release: Release, entry: SetEntry): Edit[] | undefined {
  const text = valueText(entry);
  const site = entry.object.members.get("value")?.site;
  if (!text || !site || isJsonFile(site.file) || entriesAt(release, site).length > 1) return undefined;
  const bare = BARE_LIST.exec(text.chars)?.[1];
  if (bare) {
    const edits = rewriteText(text, 0, text.length, `{${bare.replaceAll(/\s/g, "")}}`);
    return edits?.every((edit) => encloses(site, edit)) ? edits : undefined;
  }
  if (spelledShape(entry) || /[{}\s]/.test(text.chars) || entry.value.alternatives) return undefined;
  const { node, file } = site;
  if (node?.kind !== "template") return surround(site, '"{${', '}}"');
  return node.style === "quoted" && !/[$%]$/.test(text.chars)
    ? surround(file.span(node.content), "{", "}")
    : undefined;
}
