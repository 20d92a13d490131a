// Chances and other figures as people read them. None rounds to 0% or 100% unless it is.
import { bitsIn, Fraction, ratio } from "./fraction.js";

const LONGEST_DENOMINATOR = 10n ** 15n;
// A chance that is this many times the omitted chance is right in all the digits that are shown.
const TRUSTED_MARGIN = 1000n;

/** As `1.5e-778`. It works on the bigints, as such a chance is too small for a JavaScript number. */
export function scientific(numerator: bigint, denominator: bigint, digits: number, roundUp = false): string {
  const shift = Math.max(0, Math.floor((1.2041 * (bitsIn(denominator) - bitsIn(numerator))) / 4));
  const scaled = ratio(numerator * 10n ** BigInt(shift), denominator);
  const unit = 10 ** (Math.floor(Math.log10(scaled)) + 1 - digits);
  const [mantissa, exponent] = (roundUp ? scaled + unit / 2 : scaled).toExponential(digits - 1).split("e");
  return `${mantissa}e${Number(exponent) - shift}`;
}

/** A half goes away from zero: 7.175 is held as a shade less, which `toFixed` alone would round down. */
function twoPlaces(value: number): string {
  return (Math.abs(value) < 1e9 ? value * (1 + 2 ** -50) : value).toFixed(2);
}

/** With two decimals, for columns, unless that would hide the chance. */
export function percent(weight: bigint, denominator: bigint, omitted = 0n): string {
  if (weight < omitted * TRUSTED_MARGIN)
    return `under ${scientific(100n * (weight + omitted), denominator, 2, true)}%`;
  if (weight === 0n) return "0%";
  if (weight === denominator) return "100%";
  const hundredths = ratio(100n * weight, denominator);
  if (hundredths > 99.99) return ">99.99%";
  if (hundredths >= 0.01) return `${twoPlaces(hundredths)}%`;
  return `${hundredths >= 0.001 ? hundredths.toFixed(4) : scientific(100n * weight, denominator, 2)}%`;
}

/** The fraction, if it is short enough to read. */
function bracketed(fraction: Fraction): string {
  const short = fraction.denominator !== 1n && fraction.denominator < LONGEST_DENOMINATOR;
  return short ? ` (${fraction})` : "";
}

/** One answer on its own, as `55% (11/20)`. */
export function chanceInFull(weight: bigint, denominator: bigint, omitted = 0n): string {
  const shown = percent(weight, denominator, omitted)
    .replace(".00%", "%")
    .replace(/(\.\d)0%$/, "$1%");
  const fraction = omitted === 0n ? bracketed(new Fraction(weight, denominator)) : "";
  if (shown.startsWith(">") && !fraction) {
    return `${shown} (the rest is ${percent(denominator - weight - omitted, denominator, omitted)})`;
  }
  return omitted === 0n || shown.startsWith("under") ? shown + fraction : `≈ ${shown}`;
}

/** To two decimals, or two digits if it is smaller than that. */
export function decimal(value: number): string {
  return value !== 0 && Math.abs(value) < 0.01 ? value.toPrecision(2) : twoPlaces(value);
}

export function meanInFull(mean: Fraction): string {
  return decimal(mean.toNumber()) + bracketed(mean);
}

/** A total with its long decimals cut short, as 0.3333 for a third. */
export function shortTotal(value: number): string {
  const short = Math.abs(value) < 1 ? Number(value.toPrecision(4)) : Number(value.toFixed(4));
  const faithful =
    String(value).length <= 12 ||
    Number.isInteger(short) ||
    Math.abs(short - value) > Math.abs(value % 1) / 1000;
  return String(faithful ? value : short);
}
