import { DiceError } from "./errors.js";
import { quote } from "./quote.js";

const LONG = 2n ** 256n;

export function abs(whole: bigint): bigint {
  return whole < 0n ? -whole : whole;
}

export function gcd(a: bigint, b: bigint): bigint {
  while (b !== 0n) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return abs(a);
}

/** The size in bits, rounded up to a multiple of four. */
export function bitsIn(whole: bigint): number {
  let [rest, bits] = [abs(whole), 0];
  // Shifts are far quicker than writing out every digit.
  for (let step = 2 ** 16; rest >= LONG; step /= 2) {
    const shift = BigInt(step);
    for (let top = rest >> shift; top !== 0n; top = rest >> shift) {
      rest = top;
      bits += step;
    }
  }
  return bits + 4 * rest.toString(16).length;
}

/** The nearest number to a ratio whose parts may be far too large for numbers themselves. */
export function ratio(numerator: bigint, denominator: bigint): number {
  const [above, below] = [Number(numerator), Number(denominator)];
  // Division of exact numbers already rounds rightly.
  if (Number.isSafeInteger(above) && Number.isSafeInteger(below) && below > 0) return above / below;
  const size = abs(numerator);
  const [sizeBits, denominatorBits] = [bitsIn(size), bitsIn(denominator)];
  // Leaves at least 60 bits of quotient.
  const shift = 64 + denominatorBits - sizeBits;
  // The leading bits give the quotient to within 1, which nearly always settles how it rounds.
  const rough = ((size >> BigInt(sizeBits - 128)) << 64n) / (denominator >> BigInt(denominatorBits - 128));
  const settled = Number(rough - 1n) === Number(rough + 2n);
  const digits = settled ? 2 * Number(rough) : twiceQuotient(size, denominator, shift);
  // In two steps, as 2^-shift alone may be out of range when the result is not.
  const half = shift >> 1;
  const scaled = digits && digits * 2 ** -half * 2 ** (half - shift - 1);
  return numerator < 0n ? 0 - scaled : scaled;
}

/** Of `size * 2^shift`. The last bit records a remainder, so that Number() rounds rightly. */
function twiceQuotient(size: bigint, denominator: bigint, shift: number): number {
  const top = shift > 0 ? size << BigInt(shift) : size;
  const bottom = shift > 0 ? denominator : denominator << BigInt(-shift);
  const quotient = top / bottom;
  return Number(2n * quotient + (quotient * bottom === top ? 0n : 1n));
}

/** An exact ratio, in lowest terms and with a positive denominator. */
export class Fraction {
  readonly numerator: bigint;
  readonly denominator: bigint;

  constructor(numerator: bigint, denominator = 1n) {
    if (typeof numerator !== "bigint" || typeof denominator !== "bigint" || denominator === 0n) {
      throw new DiceError("INVALID", "A fraction needs two bigints, the second not zero.");
    }
    const common = denominator < 0n ? -gcd(numerator, denominator) : gcd(numerator, denominator);
    this.numerator = numerator / common;
    this.denominator = denominator / common;
  }

  toNumber(): number {
    return ratio(this.numerator, this.denominator);
  }

  /** -1, 0 or 1 as this is less than, equal to or more than the other. Exact, where `<` rounds. */
  compare(other: Fraction): -1 | 0 | 1 {
    if (!(other instanceof Fraction)) {
      throw new DiceError("INVALID", `A fraction is compared with another Fraction, not ${quote(other)}.`);
    }
    const lead = this.numerator * other.denominator - other.numerator * this.denominator;
    return lead < 0n ? -1 : lead > 0n ? 1 : 0;
  }

  valueOf(): number {
    return this.toNumber();
  }

  /** A number for `<`, `*` and `Number()`, but text for `"" + fraction`, which `valueOf` alone would change. */
  [Symbol.toPrimitive](hint: string): number | string {
    return hint === "number" ? this.toNumber() : this.toString();
  }

  /** `"11/20"`, or `"7"` for a whole number. */
  toString(): string {
    return this.denominator === 1n ? `${this.numerator}` : `${this.numerator}/${this.denominator}`;
  }

  toJSON(): { numerator: string; denominator: string } {
    return { numerator: String(this.numerator), denominator: String(this.denominator) };
  }
}
