import type { NumberValue } from "../values/value.js";

/** One `%…` of a format string. */
export interface Verb {
  readonly letter: string;
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
}

const BASES: Readonly<Record<string, number>> = { b: 2, o: 8, d: 10, x: 16, X: 16 };

/** Undefined where doubles cannot tell what Terraform's exact numbers would give. */
export function formatNumber(number: NumberValue, verb: Verb): string | undefined {
  const { letter, flags, width } = verb;
  const magnitude = letter in BASES ? formatInteger(number, verb) : formatFraction(number, verb);
  if (magnitude === undefined) return undefined;
  const digits = "XEG".includes(letter) ? magnitude.toUpperCase() : magnitude;
  const sign = number.value < 0 ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  if (flags.includes("-")) return (sign + digits).padEnd(width);
  const padsWithZeros = flags.includes("0") && !(letter in BASES && verb.precision !== undefined);
  return padsWithZeros ? sign + digits.padStart(width - sign.length, "0") : (sign + digits).padStart(width);
}

function formatInteger({ value, digits }: NumberValue, { letter, flags, precision }: Verb) {
  const exact = digits ?? (Number.isSafeInteger(value) ? String(value) : "");
  if (flags.includes("#") || !/^-?\d+$/.test(exact)) return undefined;
  return BigInt(exact.replace("-", ""))
    .toString(BASES[letter])
    .padStart(precision ?? 0, "0");
}

function formatFraction({ value, digits }: NumberValue, { letter, precision }: Verb) {
  const magnitude = Math.abs(value);
  const [mantissa = "", power = "0"] = magnitude.toExponential().split("e");
  const exponent = Number(power);
  if (digits !== undefined || !Number.isFinite(value)) return undefined;
  if (letter === "g" || letter === "G") {
    if (precision !== undefined) return undefined;
    return exponent < -4 || exponent >= 6 ? widenExponent(magnitude.toExponential()) : String(magnitude);
  }

  const decimals = precision ?? 6;
  const kept = 1 + decimals + (letter === "f" ? exponent : 0);
  const isTie = mantissa.replace(".", "").slice(Math.max(kept, 0)) === "5";
  if (isTie || kept > 15 || decimals > 100) return undefined;
  return letter === "f" ? magnitude.toFixed(decimals) : widenExponent(magnitude.toExponential(decimals));
}

/** Go writes at least two digits. */
function widenExponent(text: string): string {
  return text.replace(/(?<=e[+-])\d$/, "0$&");
}
