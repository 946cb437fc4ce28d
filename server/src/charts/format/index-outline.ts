// Finds where each chart's entries lie in a repository index without parsing it. Indexes reach tens of megabytes,
// and a YAML parser would hold up the editor for many seconds.
import { pause } from "./pause.js";

/** From a chart's name to the bytes of its list of entries. */
export type IndexOutline = Map<string, Buffer>;

const BYTES_PER_PAUSE = 2 ** 20;
const LINE_FEED = 0x0a;
const [CARRIAGE_RETURN, SPACE, QUOTE, HASH, DASH, BACKSLASH] = Buffer.from('\r "#-\\');
const [OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = Buffer.from("{}[]");

/** Undefined unless the index is laid out in plain block style, as Helm and the common servers write it. */
export async function outlineYamlIndex(bytes: Buffer): Promise<IndexOutline | undefined> {
  const outline: IndexOutline = new Map();
  let inEntries = false;
  let nameIndent: number | undefined;
  let open: { name: string; start: number } | undefined;
  let nextPause = BYTES_PER_PAUSE;

  for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
    if (start > nextPause) {
      nextPause += BYTES_PER_PAUSE;
      await pause();
    }
    end = bytes.indexOf(LINE_FEED, start);
    if (end < 0) end = bytes.length;
    let indent = 0;
    while (bytes[start + indent] === SPACE) indent++;
    const first = bytes[start + indent];
    if (first === undefined || first === LINE_FEED || first === CARRIAGE_RETURN || first === HASH) continue;

    if (!inEntries) {
      inEntries = indent === 0 && /^entries:\s*$/.test(bytes.toString("utf8", start, end));
      continue;
    }
    nameIndent ??= indent;
    if (indent > nameIndent || (indent === nameIndent && first === DASH && indent > 0)) continue;
    if (open) outline.set(open.name, bytes.subarray(open.start, start));
    if (indent === 0) return outline;
    const [, , name] =
      /^ +(["']?)([^\s"'\\&*?<]+)\1:\s*(?:\[\]\s*)?$/.exec(bytes.toString("utf8", start, end)) ?? [];
    if (name === undefined || indent < nameIndent) return undefined;
    open = { name, start: end + 1 };
  }
  if (open) outline.set(open.name, bytes.subarray(open.start));
  return inEntries ? outline : undefined;
}

/** Undefined unless the bytes are one balanced JSON object with "entries". */
export async function outlineJsonIndex(bytes: Buffer): Promise<IndexOutline | undefined> {
  const outline: IndexOutline = new Map();
  let depth = 0;
  let lastString = "";
  let inEntries = false;
  let hasEntries = false;
  let listStart = 0;
  let nextPause = BYTES_PER_PAUSE;

  for (let offset = 0; offset < bytes.length; offset++) {
    if (offset > nextPause) {
      nextPause += BYTES_PER_PAUSE;
      await pause();
    }
    const byte = bytes[offset];
    if (byte === QUOTE) {
      const start = ++offset;
      while (offset < bytes.length && bytes[offset] !== QUOTE) offset += bytes[offset] === BACKSLASH ? 2 : 1;
      if (depth <= 2) lastString = bytes.toString("utf8", start, offset);
    } else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
      if (++depth === 2) inEntries = byte === OPEN_BRACE && lastString === "entries";
      if (depth === 3) listStart = offset;
      hasEntries ||= inEntries;
    } else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) {
      if (depth-- === 3 && inEntries) outline.set(lastString, bytes.subarray(listStart, offset + 1));
    }
  }
  return depth === 0 && hasEntries ? outline : undefined;
}
