import { resolveWord } from "../../../text/yaml/resolve.js";
import { boolValue, nullValue, numberValue, stringValue } from "../../values/make.js";
import type { Marks } from "../../values/marks.js";
import { parseNumber } from "../../values/number.js";
import type { Origin, Value } from "../../values/value.js";
import { Undecodable } from "./decoding.js";

/** What `yamldecode` makes of a scalar without quotes. Undefined when it stays the string that it is. */
export function resolvePlainScalar(text: string, origin: Origin, marks: Marks): Value | undefined {
  const word = resolveWord(text);
  if (word === null) return nullValue(origin, marks);
  if (typeof word === "boolean") return boolValue(word, origin, marks);
  if (Number.isNaN(word)) throw new Undecodable("NaN is not supported");
  if (word !== undefined) return numberValue(word, origin, marks);
  // Unlike for Helm, a leading zero alone does not make a number octal.
  const decimal = /^0(o[0-7]{1,21}|x[\da-fA-F]{1,16})$/.test(text) ? String(BigInt(text)) : text;
  const timestamp = formatTimestamp(text);
  return timestamp ? stringValue(timestamp, origin, marks) : parseNumber(decimal, origin, marks);
}

const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt ])(\d\d?):(\d\d?):(\d\d?)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

/** Dates and times are rewritten as RFC 3339. */
function formatTimestamp(text: string): string | undefined {
  const [, year, month, day, separator, hour, minute, second, zone] = TIMESTAMP.exec(text) ?? [];
  if (!year || (separator && (separator === " ") === !!zone)) return undefined;
  const padded = (...fields: (string | undefined)[]) => fields.map((field = "") => field.padStart(2, "0"));
  const local = `${padded(year, month, day).join("-")}T${padded(hour, minute, second).join(":")}`;
  if (!new Date(`${local}Z`).toJSON()?.startsWith(local)) return undefined;
  return local + (zone && !zone.endsWith("00:00") ? zone : "Z");
}
