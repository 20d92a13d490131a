import type { Span } from "../../core/errors.js";
import { add, type Exact, floor, isWhole, negate, order, remainder } from "../../core/exact.js";
import { Fraction } from "../../core/fraction.js";

const HALF = /* @__PURE__ */ new Fraction(1n, 2n);

export function ceil(value: Exact): Exact {
  return negate(floor(negate(value)));
}

export function round(value: Exact): Exact {
  return isWhole(value) ? value : floor(add(value, HALF));
}

export function abs(value: Exact): Exact {
  return order(value, 0) < 0 ? negate(value) : value;
}

export function min(a: Exact, b: Exact): Exact {
  return order(a, b) <= 0 ? a : b;
}

export function max(a: Exact, b: Exact): Exact {
  return order(a, b) >= 0 ? a : b;
}

/** Has the right side's sign. */
export function mod(a: Exact, b: Exact, span?: Span): Exact {
  const rest = remainder(a, b, span);
  return rest !== 0 && order(rest, 0) < 0 !== order(b, 0) < 0 ? add(rest, b, span) : rest;
}
