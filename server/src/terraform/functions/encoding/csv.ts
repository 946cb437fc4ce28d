import type { Range } from "../../../text/source.js";
import { listValue, mapValue, stringValue } from "../../values/make.js";
import type { Text } from "../../values/text.js";
import type { Value } from "../../values/value.js";
import { type Decoding, Undecodable } from "./decoding.js";

interface Field extends Range {
  readonly text: Text;
}

/** Each field keeps its place in the file, which the CSV libraries do not give. */
export function decodeCsv(decoding: Decoding): Value {
  if (!decoding.text.isKnown) throw new Undecodable("an unknown part can hold fields and rows");
  const [header, ...rows] = readRows(decoding);
  if (!header) throw new Undecodable("the header is missing");
  if (new Set(header.map(({ text }) => text.chars)).size < header.length) {
    throw new Undecodable("two columns have one name");
  }
  const objects = rows.map((row) => {
    if (row.length !== header.length) throw new Undecodable("a row has the wrong number of fields");
    const members = row.map((field, column) => {
      const site = decoding.originOf(field);
      return { key: (header[column] ?? field).text, value: stringValue(field.text, site), site };
    });
    const range = { start: row[0]?.start ?? 0, end: row.at(-1)?.end ?? 0 };
    return mapValue(members, decoding.originOf(range), decoding.marks);
  });
  return listValue(objects, decoding.args.origin, decoding.marks);
}

function readRows(decoding: Decoding): Field[][] {
  const { chars } = decoding.text;
  const pattern = /(?:"([^"]*(?:""[^"]*)*)"|([^",\n]*?))(,|\r?\n|\r?$)/y;
  const rows: Field[][] = [];
  let row: Field[] = [];
  while (pattern.lastIndex < chars.length || row.length > 0) {
    const start = pattern.lastIndex;
    const [whole, inQuotes, bare = "", ending = ""] = pattern.exec(chars) ?? [];
    if (whole === undefined) throw new Undecodable("a quote is misplaced");
    const range = { start, end: pattern.lastIndex - ending.length };
    const isBlankLine = row.length === 0 && whole === ending && ending !== ",";
    if (isBlankLine) continue;
    const text =
      inQuotes === undefined
        ? decoding.traced(bare, range)
        : decoding.tracedQuoted(inQuotes.replaceAll('""', '"').replaceAll("\r\n", "\n"), range);
    row.push({ ...range, text });
    if (ending === ",") continue;
    rows.push(row);
    row = [];
  }
  return rows;
}
