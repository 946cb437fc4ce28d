import { numberValue, stringValue } from "../values/make.js";
import type { Arguments } from "./arguments.js";
import { defineFunction, type FunctionTable } from "./function.js";

interface Timestamp {
  /** Its UTC fields show the time in `zone`. */
  readonly local: Date;
  /** `Z`, or an offset such as `+02:00`. */
  readonly zone: string;
}

/** For given timestamps. `timestamp()` itself is unknown. */
export const timeFunctions: FunctionTable = {
  formatdate: defineFunction(2, (args) => {
    const format = args.string(0);
    const time = timestampAt(args, 1);
    args.reserve(3 * format.length);
    const text = format.replace(
      /''|'((?:[^']|'')*)('?)|([A-Za-z])\3*/g,
      (token, literal?: string, closer?: string) => {
        if (token === "''") return "'";
        if (literal === undefined)
          return fieldOf(time, token) ?? args.reject("the format has an unknown verb");
        return closer ? literal.replaceAll("''", "'") : args.reject("the format has an open quote");
      },
    );
    return stringValue(text, args.origin);
  }),

  timeadd: defineFunction(2, (args) => {
    const { local, zone } = timestampAt(args, 0);
    const sum = new Date(local.getTime() + millisecondsAt(args, 1)).toJSON() ?? "";
    return /^\d{4}-/.test(sum) ? stringValue(sum.slice(0, 19) + zone, args.origin) : args.giveUp();
  }),

  timecmp: defineFunction(2, (args) =>
    numberValue(Math.sign(instantOf(timestampAt(args, 0)) - instantOf(timestampAt(args, 1))), args.origin),
  ),
};

const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;

function timestampAt(args: Arguments, index: number): Timestamp {
  const [, fields, fraction = "", zone = ""] = RFC_3339.exec(args.string(index)) ?? [];
  // A `Date` ends at milliseconds.
  if (fraction.length > 4) args.giveUp();
  const local = new Date(`${fields}${fraction}Z`);
  if (!fields || !local.toJSON()?.startsWith(fields)) args.reject("the timestamp is not in RFC 3339 form");
  return { local, zone: zone.endsWith("00:00") ? "Z" : zone };
}

function instantOf({ local, zone }: Timestamp): number {
  return Date.parse(local.toISOString().replace("Z", zone));
}

const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)(ms|[nuµμ]s|s|m|h)/gy;

function millisecondsAt(args: Arguments, index: number): number {
  const text = args.string(index);
  const unsigned = text.replace(/^[+-]/, "");
  if (unsigned !== "0" && (!unsigned || unsigned.replace(DURATION_PART, "")))
    args.reject("the duration is malformed");
  const total = [...unsigned.matchAll(DURATION_PART)].reduce(
    (sum, [, count, unit = ""]) => sum + Number(count) * (MILLISECONDS[unit] ?? args.giveUp()),
    0,
  );
  return text.startsWith("-") ? -total : total;
}

function fieldOf({ local, zone }: Timestamp, verb: string): string | undefined {
  const named = (options: Intl.DateTimeFormatOptions) =>
    local.toLocaleString("en-US", { ...options, timeZone: "UTC" });
  const offset = zone === "Z" ? "+00:00" : zone;
  const hours = local.getUTCHours();
  switch (verb) {
    case "YYYY":
      return local.toISOString().slice(0, 4);
    case "YY":
      return local.toISOString().slice(2, 4);
    case "MMMM":
    case "MMM":
      return named({ month: verb === "MMM" ? "short" : "long" });
    case "EEEE":
    case "EEE":
      return named({ weekday: verb === "EEE" ? "short" : "long" });
    case "AA":
      return hours < 12 ? "AM" : "PM";
    case "aa":
      return hours < 12 ? "am" : "pm";
    case "ZZZZZ":
      return offset;
    case "ZZZZ":
      return offset.replace(":", "");
    case "ZZZ":
      return zone === "Z" ? "UTC" : offset.replace(":", "");
    case "Z":
      return zone;
  }
  const numbers: Readonly<Record<string, number>> = {
    M: local.getUTCMonth() + 1,
    D: local.getUTCDate(),
    h: hours,
    H: hours % 12 || 12,
    m: local.getUTCMinutes(),
    s: local.getUTCSeconds(),
  };
  return verb.length > 2 ? undefined : numbers[verb.charAt(0)]?.toString().padStart(verb.length, "0");
}
