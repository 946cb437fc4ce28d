import { asFields, asList, isFields } from "../../text/json.js";
import { ChartError } from "../lookup.js";
import type { ChartVersion } from "../request.js";
import { isVersion, sortNewestFirst } from "../version.js";
import { decodeText } from "./bytes.js";
import { parseDigest } from "./digest.js";
import { type IndexOutline, outlineJsonIndex, outlineYamlIndex } from "./index-outline.js";
import { pause } from "./pause.js";
import { asFlag, asText, asTexts, parsePlainYaml } from "./plain-yaml.js";

export const MAX_INDEX_BYTES = 256 * 2 ** 20;
/** For the entries of one chart. */
export const MAX_VERSIONS = 20_000;
export const MAX_SECTION_BYTES = 64 * 2 ** 20;
/** An index in an unusual layout is parsed whole, in one go, so it has to be small. */
const MAX_WHOLE_PARSE_BYTES = 2 ** 20;
const ENTRIES_PER_PAUSE = 50;
const NEEDED_FIELD = /^["']?(version|appVersion|deprecated|digest|urls|<<)["']?\s*:/;

export interface RepositoryIndex {
  readonly names: readonly string[];
  /** Newest first, without those that Helm drops as invalid. */
  entriesOf(chart: string): Promise<IndexEntry[]>;
}

export interface IndexEntry extends ChartVersion {
  readonly urls: readonly string[];
  /** SHA-256 in hex. */
  readonly digest: string | undefined;
}

/** `label` names the repository in errors. */
export async function openIndex(content: Uint8Array, label: string): Promise<RepositoryIndex> {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const isJson = /^\s*\{\s*"/.test(decodeText(bytes.subarray(0, 100)));
  const outline = await (isJson ? outlineJsonIndex(bytes) : outlineYamlIndex(bytes));
  let whole = outline ? undefined : parseWhole(bytes, label);

  async function readEntries(chart: string): Promise<IndexEntry[]> {
    const items =
      (outline && (await parseSection(outline, chart, isJson))) ??
      asList((whole ??= parseWhole(bytes, label)).get(chart));
    if (items.length > MAX_VERSIONS) throw tooMany(chart);
    return sortNewestFirst(items.flatMap(readEntry));
  }

  const read = new Map<string, Promise<IndexEntry[]>>();
  return {
    names: [...((outline ?? whole)?.keys() ?? [])],
    entriesOf(chart) {
      const entries = read.get(chart) ?? readEntries(chart);
      read.set(chart, entries);
      return entries;
    },
  };
}

function parseWhole(bytes: Buffer, label: string): Map<string, unknown> {
  const broken = new ChartError(
    "broken-index",
    `The index.yaml of ${label} cannot be read as a chart index.`,
  );
  if (bytes.length > MAX_WHOLE_PARSE_BYTES) throw broken;
  let index: unknown;
  try {
    index = parsePlainYaml(decodeText(bytes));
  } catch {
    throw broken;
  }
  if (!isFields(index) || !("entries" in index)) throw broken;
  return new Map(Object.entries(asFields(index["entries"])));
}

/** Undefined when the section does not parse alone, as when it refers to an anchor elsewhere. */
async function parseSection(
  outline: IndexOutline,
  chart: string,
  isJson: boolean,
): Promise<readonly unknown[] | undefined> {
  const section = outline.get(chart);
  if (!section) return [];
  if (section.length > MAX_SECTION_BYTES) throw tooMany(chart);
  const text = decodeText(section);
  try {
    if (isJson) return asList(JSON.parse(text));
    const indent = /^( *)-\s/m.exec(text)?.[1];
    if (indent === undefined) return asList(parsePlainYaml(text));
    const items: unknown[] = [];
    for (const batch of batchesOfItems(text, indent)) {
      items.push(...asList(parsePlainYaml(batch.map(keepNeededFields).join("\n"))));
      // One too many is enough to show that the limit is passed.
      if (items.length > MAX_VERSIONS) break;
      await pause();
    }
    return items;
  } catch {
    return undefined;
  }
}

function tooMany(chart: string): ChartError {
  const limits = `${MAX_VERSIONS} versions or ${MAX_SECTION_BYTES / 2 ** 20} MiB`;
  return new ChartError("too-large", `The index has more than ${limits} for "${chart}".`);
}

function* batchesOfItems(list: string, indent: string): Generator<string[]> {
  const batch: string[] = [];
  let start = 0;
  for (const { index } of list.matchAll(new RegExp(`\\n${indent}-(?=\\s)`, "g"))) {
    batch.push(list.slice(start, index + 1));
    start = index + 1;
    if (batch.length === ENTRIES_PER_PAUSE) yield batch.splice(0);
  }
  yield [...batch, list.slice(start)];
}

/** Most of an entry is descriptions and change logs. Dropping them before parsing saves most of the time. */
function keepNeededFields(item: string): string {
  const dash = /^ *- +(?=\w)/.exec(item)?.[0];
  if (dash === undefined) return item;
  const kept = [dash];
  let isNeeded = false;
  for (const line of (" ".repeat(dash.length) + item.slice(dash.length)).split(/\r?\n/)) {
    const startsField = line.search(/[^ ]/) === dash.length && !"-#".includes(line.charAt(dash.length));
    if (startsField) isNeeded = NEEDED_FIELD.test(line.slice(dash.length));
    if (isNeeded) kept.push(line);
  }
  return kept.join("\n");
}

function readEntry(item: unknown): IndexEntry[] {
  const fields = asFields(item);
  const version = asText(fields["version"]);
  if (!version || !isVersion(version)) return [];
  return [
    {
      version,
      appVersion: asText(fields["appVersion"]),
      deprecated: asFlag(fields["deprecated"]),
      urls: asTexts(fields["urls"]),
      digest: parseDigest(asText(fields["digest"])),
    },
  ];
}
