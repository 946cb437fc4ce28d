import { numberValue } from "./make.js";
import type { Marks } from "./marks.js";
import type { NumberValue, Origin } from "./value.js";

const DECIMAL = /^([+-]?)(\d+\.?\d*|\.\d+)(?:[eE]([+-]?\d{1,3}))?$/;

/** Reads a decimal number, and keeps the digits that a double would lose. */
export function parseNumber(text: string, origin: Origin, marks?: Marks): NumberValue | undefined {
  const digits = expandDecimal(text);
  if (digits === undefined) return undefined;
  const number = numberValue(Number(digits), origin, marks);
  return formatNumber(number) === digits ? number : { ...number, digits };
}

/** Terraform never writes an exponent. */
export function formatNumber({ value, digits }: NumberValue): string {
  if (digits !== undefined) return digits;
  if (Object.is(value, -0)) return "-0";
  if (Number.isSafeInteger(value)) return String(value);
  return expandDecimal(String(value)) ?? (value < 0 ? "-Inf" : "+Inf");
}

function expandDecimal(text: string): string | undefined {
  const [, sign, mantissa, exponent = "0"] = DECIMAL.exec(text) ?? [];
  if (mantissa === undefined) return undefined;
  const [whole = "", fraction = ""] = mantissa.split(".");
  const point = whole.length + Number(exponent);
  const padded = "0".repeat(Math.max(-point, 0)) + (whole + fraction).padEnd(point, "0");
  const split = Math.max(point, 0);
  let end = padded.length;
  while (end > split && padded[end - 1] === "0") end--;
  const before = padded.slice(0, split).replace(/^0+/, "") || "0";
  return `${sign === "-" ? "-" : ""}${before}${end > split ? "." : ""}${padded.slice(split, end)}`;
}
