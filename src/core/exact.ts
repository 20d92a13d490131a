import { DiceError, type Span } from "./errors.js";
import { abs, Fraction } from "./fraction.js";

/** A safe integer is always a `number`, which keeps ordinary rolls fast; all else is a `Fraction`. */
export type Exact = number | Fraction;

export type Operator = "+" | "-" | "*" | "/" | "%" | "**";
export type Comparison = "=" | "!=" | "<" | "<=" | ">" | ">=";

const MOST_BITS = 512;
const TOO_LARGE = 1n << BigInt(MOST_BITS);
const LARGEST_TOTAL = 2n ** 53n;

export function tooLarge(span?: Span): DiceError {
  return new DiceError("LIMIT", "This number has too many digits to be exact.", span);
}

function exact(numerator: bigint, denominator: bigint, span?: Span): Exact {
  if (denominator === 0n) throw new DiceError("INVALID", "This can divide by zero.", span);
  const fraction = new Fraction(numerator, denominator);
  if (abs(fraction.numerator) >= TOO_LARGE || fraction.denominator >= TOO_LARGE) throw tooLarge(span);
  return fraction.denominator === 1n && abs(fraction.numerator) < LARGEST_TOTAL
    ? Number(fraction.numerator)
    : fraction;
}

function top(value: Exact): bigint {
  return typeof value === "number" ? BigInt(value) : value.numerator;
}

function bottom(value: Exact): bigint {
  return typeof value === "number" ? 1n : value.denominator;
}

export function isWhole(value: Exact): boolean {
  return typeof value === "number" || value.denominator === 1n;
}

/** Reads `12`, `-0.25` or `1e-7` as written, so that 0.1 is one tenth. */
export function fromDecimal(text: string, span?: Span): Exact {
  if (text.length > MOST_BITS) throw tooLarge(span);
  const [digits = "", exponent = "0"] = text.split("e");
  const [whole = "", decimals = ""] = digits.split(".");
  const shift = BigInt(exponent) - BigInt(decimals.length);
  const numerator = BigInt(whole + decimals);
  return shift < 0n ? exact(numerator, 10n ** -shift, span) : exact(numerator * 10n ** shift, 1n, span);
}

/** The reverse of `fromDecimal`. */
export function toDecimal(value: Exact): string {
  if (isWhole(value)) return String(value);
  const digits = String((abs(top(value)) * 10n ** BigInt(MOST_BITS)) / bottom(value)).padStart(
    MOST_BITS + 1,
    "0",
  );
  return `${top(value) < 0n ? "-" : ""}${digits.slice(0, -MOST_BITS)}.${digits.slice(-MOST_BITS).replace(/(?<!0)0+$/, "")}`;
}

/** The one place where an exact value becomes a number. */
export function toTotal(value: Exact, span?: Span): number {
  if (typeof value === "number") return value;
  if (abs(value.numerator) > LARGEST_TOTAL * value.denominator) throw tooLarge(span);
  return value.toNumber();
}

/** Negative, zero or positive, as for sorting. */
export function order(a: Exact, b: Exact): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return Number(top(a) * bottom(b) - top(b) * bottom(a));
}

export function holds(a: Exact, comparison: Comparison, b: Exact): boolean {
  const lead = order(a, b);
  if (lead === 0) return comparison === "=" || comparison === ">=" || comparison === "<=";
  if (lead > 0) return comparison === ">" || comparison === ">=" || comparison === "!=";
  return comparison === "<" || comparison === "<=" || comparison === "!=";
}

export function add(a: Exact, b: Exact, span?: Span): Exact {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b)) return a + b;
  return exact(top(a) * bottom(b) + top(b) * bottom(a), bottom(a) * bottom(b), span);
}

export function negate(value: Exact): Exact {
  return typeof value === "number" ? 0 - value : new Fraction(-value.numerator, value.denominator);
}

function multiply(a: Exact, b: Exact, span?: Span): Exact {
  // Adding 0 turns -0 into 0.
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a * b)) return a * b + 0;
  return exact(top(a) * top(b), bottom(a) * bottom(b), span);
}

/** Has the left side's sign. */
export function remainder(a: Exact, b: Exact, span?: Span): Exact {
  if (b === 0) return exact(0n, 0n, span);
  return exact((top(a) * bottom(b)) % (top(b) * bottom(a)), bottom(a) * bottom(b), span);
}

function power(base: Exact, exponent: Exact, span?: Span): Exact {
  if (!isWhole(exponent)) {
    throw new DiceError("INVALID", "A power must be a whole number.", span);
  }
  let times = abs(top(exponent));
  if (times > MOST_BITS) {
    if (base !== 0 && base !== 1 && base !== -1) throw tooLarge(span);
    times = 2n + (times % 2n);
  }
  const [above, below] = [top(base) ** times, bottom(base) ** times];
  // Checked before reducing, which would be slow at this size.
  if (abs(above) >= TOO_LARGE || below >= TOO_LARGE) throw tooLarge(span);
  return top(exponent) < 0n ? exact(below, above, span) : exact(above, below, span);
}

export function combine(a: Exact, operator: Operator, b: Exact, span?: Span): Exact {
  switch (operator) {
    case "+":
      return add(a, b, span);
    case "-":
      return add(a, negate(b), span);
    case "*":
      return multiply(a, b, span);
    case "/":
      return exact(top(a) * bottom(b), bottom(a) * top(b), span);
    case "%":
      return remainder(a, b, span);
    case "**":
      return power(a, b, span);
  }
}

export function trunc(value: Exact): Exact {
  return typeof value === "number" ? value : exact(value.numerator / value.denominator, 1n);
}

export function floor(value: Exact): Exact {
  return isWhole(value) || order(value, 0) > 0 ? trunc(value) : add(trunc(value), -1);
}

/** The nearest number, however large: for the working, where no total depends on it. */
export function toNumber(value: Exact): number {
  return typeof value === "number" ? value : value.toNumber();
}

export function toFraction(value: Exact): Fraction {
  return typeof value === "number" ? new Fraction(BigInt(value)) : value;
}
