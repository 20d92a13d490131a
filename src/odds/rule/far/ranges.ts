// Arithmetic on ranges. It only steers a search, so ordinary numbers are exact enough.
import type { Operator } from "../../../core/exact.js";
import type { NumberFunctionName } from "../../../tree/nodes.js";
import type { NumberOperation } from "../expression.js";

export interface Range {
  readonly low: number;
  readonly high: number;
}

export const ANY: Range = { low: -Infinity, high: Infinity };
const NEARLY_ZERO = 1e-9;

export function between(values: readonly number[]): Range {
  return values.some(Number.isNaN) ? ANY : { low: Math.min(...values), high: Math.max(...values) };
}

export function mayBeZero({ low, high }: Range): boolean {
  return low <= NEARLY_ZERO && high >= -NEARLY_ZERO;
}

export function mayBeOther({ low, high }: Range): boolean {
  return low !== 0 || high !== 0;
}

/** The range of an operation. It calls `mayFail` if the operation can be refused within its parts' ranges. */
export function rangeOf(does: NumberOperation, parts: readonly Range[], mayFail: () => void): Range {
  const [first, second] = parts as [Range, Range];
  switch (does.op) {
    case "sum":
      return parts.reduce((a, b) => between([a.low + b.low, a.high + b.high]));
    case "product":
      return parts.reduce((a, b) => combined(a, "*", b, mayFail));
    case "chain":
      return parts.reduce((a, b, place) => combined(a, does.operators[place - 1] as Operator, b, mayFail));
    case "negate":
      return { low: -first.high, high: -first.low };
    case "not":
      return check(mayBeZero(first), mayBeOther(first));
    case "truth":
      return check(mayBeOther(first), mayBeZero(first));
    case "function":
      return called(does.name, parts, mayFail);
    case "compare": {
      const lead = between([first.low - second.high, first.high - second.low]);
      const signs = [lead.low < 0 && "<", mayBeZero(lead) && "=", lead.high > 0 && ">"].filter(
        (sign) => sign !== false,
      );
      const holds = (sign: string): boolean =>
        does.comparison === "!=" ? sign !== "=" : does.comparison.includes(sign);
      return check(signs.some(holds), !signs.every(holds));
    }
  }
}

function check(mayPass: boolean, mayMiss: boolean): Range {
  return { low: Number(!mayMiss), high: Number(mayPass) };
}

function corners(a: Range, b: Range, of: (a: number, b: number) => number): Range {
  return between([of(a.low, b.low), of(a.low, b.high), of(a.high, b.low), of(a.high, b.high)]);
}

function size({ low, high }: Range): Range {
  return { low: Math.max(low, -high, 0), high: Math.max(-low, high) };
}

function combined(a: Range, operator: Operator, b: Range, mayFail: () => void): Range {
  if (operator === "*") return corners(a, b, (x, y) => x * y);
  const fails =
    operator === "**"
      ? (mayBeZero(a) && b.low < 0) || !Number.isInteger(b.low) || !Number.isInteger(b.high)
      : mayBeZero(b);
  if (fails) {
    mayFail();
    return ANY;
  }
  if (operator === "/") return corners(a, b, (x, y) => x / y);
  if (operator === "%") return remainders(a, b, Math.trunc);
  const powers = corners(size(a), b, (x, y) => x ** y);
  return a.low >= 0 || (b.low === b.high && b.low % 2 === 0)
    ? powers
    : { low: -powers.high, high: powers.high };
}

function remainders(a: Range, b: Range, whole: (value: number) => number): Range {
  const { low, high } = corners(a, b, (x, y) => whole(x / y));
  return low === high ? corners(a, b, (x, y) => x - low * y) : { low: -size(b).high, high: size(b).high };
}

function called(name: NumberFunctionName, parts: readonly Range[], mayFail: () => void): Range {
  const [first, second] = parts as [Range, Range];
  if (name === "abs") return size(first);
  if (name !== "mod") {
    const at = (end: keyof Range): number =>
      (Math[name] as (...values: number[]) => number)(...parts.map((part) => part[end]));
    return { low: at("low"), high: at("high") };
  }
  if (!mayBeZero(second)) return remainders(first, second, Math.floor);
  mayFail();
  return ANY;
}
