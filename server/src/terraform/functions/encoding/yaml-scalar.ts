import { boolValue, nullValue, numberValue, stringValue } from "../../values/make.js";
import type { Marks } from "../../values/marks.js";
import { parseNumber } from "../../values/number.js";
import type { Origin, Value } from "../../values/value.js";
import { Undecodable } from "./decoding.js";

const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const NULL = /^(|~|null|Null|NULL)$/;

/** What `yamldecode` makes of a scalar without quotes. Undefined when it stays the string that it is. */
export function resolvePlainScalar(text: string, origin: Origin, marks: Marks): Value | undefined {
  if (NULL.test(text)) return nullValue(origin, marks);
  if (TRUE.test(text) || FALSE.test(text)) return boolValue(TRUE.test(text), origin, marks);
  if (/^\.(nan|NaN|NAN)$/.test(text)) throw new Undecodable("NaN is not supported");
  if (/^[+-]?\.(inf|Inf|INF)$/.test(text)) {
    return numberValue(text.startsWith("-") ? -Infinity : Infinity, origin, marks);
  }
  // A leading zero alone does not make a number octal.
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
