import { invalidValue, numberValue, unknownValue } from "../values/make.js";
import { formatNumber, parseNumber } from "../values/number.js";
import type { NumberValue, Origin, Value } from "../values/value.js";
import type { Budget } from "./budget.js";

type Operator = "+" | "-" | "*" | "/" | "%";

/** Terraform's numbers are binary floats of this many bits, so `0.1 + 0.2` does not give what a double does. */
const PRECISION = 512;
const MAX_DECIMAL_DIGITS = 156;
const STEPS_PER_LONG_OPERATION = 50;

export function calculate(
  operator: Operator,
  a: NumberValue,
  b: NumberValue,
  at: Origin,
  budget: Budget,
): Value {
  if (operator === "%" && b.value === 0) return { ...a, origin: at };
  const quick = withDoubles(operator, a.value, b.value);
  if (Number.isNaN(quick)) return invalidValue(at, "the result is not a number");
  const numbers = [a.value, b.value, quick];
  if (!a.digits && !b.digits && numbers.every((each) => Number.isSafeInteger(each))) {
    if (operator !== "/" || quick * b.value === a.value) return numberValue(quick, at);
  }
  if (!numbers.every((each) => Number.isFinite(each))) return numberValue(quick, at);
  return (
    budget.spend(STEPS_PER_LONG_OPERATION, at) ??
    parseNumber(shortestDecimal(withFloats(operator, floatOf(a), floatOf(b))), at) ??
    unknownValue(at, [a, b])
  );
}

export function compareNumbers(a: NumberValue, b: NumberValue): number {
  if (a.value !== b.value) return a.value < b.value ? -1 : 1;
  if (!a.digits && !b.digits) return 0;
  const [x, y] = [floatOf(a), floatOf(b)];
  return Math.sign(Number(x.over * y.under - y.over * x.under));
}

function withDoubles(operator: Operator, a: number, b: number): number {
  return { "+": a + b, "-": a - b, "*": a * b, "/": a / b, "%": a - b * Math.trunc(a / b) }[operator];
}

/** `under` is positive. */
interface Fraction {
  readonly over: bigint;
  readonly under: bigint;
}

function withFloats(operator: Operator, a: Fraction, b: Fraction): Fraction {
  switch (operator) {
    case "+":
      return rounded(a.over * b.under + b.over * a.under, a.under * b.under);
    case "-":
      return rounded(a.over * b.under - b.over * a.under, a.under * b.under);
    case "*":
      return rounded(a.over * b.over, a.under * b.under);
    case "/":
      return rounded(a.over * b.under * (b.over < 0n ? -1n : 1n), a.under * magnitude(b.over));
    case "%": {
      const quotient = withFloats("/", a, b);
      return withFloats("-", a, withFloats("*", b, { over: quotient.over / quotient.under, under: 1n }));
    }
  }
}

function floatOf(number: NumberValue): Fraction {
  const [whole = "", fraction = ""] = formatNumber(number).split(".");
  // Only an infinity has letters.
  if (whole.endsWith("Inf")) return { over: BigInt(Math.sign(number.value)), under: 0n };
  return rounded(BigInt(whole + fraction), 10n ** BigInt(fraction.length));
}

/** The nearest float. */
function rounded(over: bigint, under: bigint): Fraction {
  if (over === 0n) return { over, under: 1n };
  let shift = PRECISION - (bitLength(over) - bitLength(under));
  const scaled = () => scale({ over, under }, 2n, shift);
  if (bitLength(scaled().over / scaled().under) > PRECISION) shift--;
  return scale({ over: nearestInteger(scaled()), under: 1n }, 2n, -shift);
}

/** The fewest digits that read back as the same float. */
function shortestDecimal(float: Fraction): string {
  const leading = Math.ceil((bitLength(float.over) - bitLength(float.under)) * Math.log10(2));
  const digitsAt = (places: number) => nearestInteger(scale(float, 10n, places));
  let low = -leading - 1;
  let high = low + MAX_DECIMAL_DIGITS + 3;
  while (low < high) {
    const places = Math.floor((low + high) / 2);
    const { over, under } = scale({ over: digitsAt(places), under: 1n }, 10n, -places);
    const back = rounded(over, under);
    if (back.over * float.under === float.over * back.under) high = places;
    else low = places + 1;
  }
  return `${digitsAt(low)}e${-low}`;
}

function scale({ over, under }: Fraction, base: bigint, exponent: number): Fraction {
  const factor = base ** BigInt(Math.abs(exponent));
  return exponent < 0 ? { over, under: under * factor } : { over: over * factor, under };
}

/** Ties go to the even one. */
function nearestInteger({ over, under }: Fraction): bigint {
  const floor = magnitude(over) / under;
  const excess = (magnitude(over) % under) * 2n - under;
  const nearest = excess > 0n || (excess === 0n && floor % 2n === 1n) ? floor + 1n : floor;
  return over < 0n ? -nearest : nearest;
}

function magnitude(integer: bigint): bigint {
  return integer < 0n ? -integer : integer;
}

function bitLength(integer: bigint): number {
  return magnitude(integer).toString(2).length;
}
