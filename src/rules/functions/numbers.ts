// The functions on numbers.
import { add, type Exact, floor, isWhole, negate, order, remainder, trunc } from "../../core/exact.js";
import { Fraction } from "../../core/fraction.js";
import type { NumberFunctionName } from "../../tree/nodes.js";
import type { NumberFunction } from "./row.js";

const HALF = /* @__PURE__ */ new Fraction(1n, 2n);

const ON_NUMBERS = { takes: "number", gives: "number", canFail: () => false, associative: false } as const;

function ofOne(words: string, apply: (value: Exact) => Exact): NumberFunction {
  return { ...ON_NUMBERS, arity: [1, 1], example: "1d6/2", words: { order: () => words }, apply };
}

function picking(picks: "highest" | "lowest"): NumberFunction {
  const sign = picks === "highest" ? 1 : -1;
  return {
    ...ON_NUMBERS,
    arity: [2, Infinity],
    example: "1d6, 4",
    associative: true,
    picks,
    words: { noun: (...items) => `the ${picks} of ${items.slice(0, -1).join(", ")} and ${items.at(-1)}` },
    apply: (a, b) => (sign * order(a, b) >= 0 ? a : b),
  };
}

export const NUMBER_FUNCTIONS: Record<NumberFunctionName, NumberFunction> = {
  floor: ofOne("round down", floor),
  ceil: ofOne("round up", (value) => negate(floor(negate(value)))),
  round: ofOne("round to the nearest whole number (a half goes up)", (value) =>
    isWhole(value) ? value : floor(add(value, HALF)),
  ),
  trunc: ofOne("round toward zero", trunc),
  abs: ofOne("drop any minus sign", (value) => (order(value, 0) < 0 ? negate(value) : value)),
  min: picking("lowest"),
  max: picking("highest"),
  mod: {
    ...ON_NUMBERS,
    arity: [2, 2],
    example: "1d6, 4",
    words: { order: (divisor) => `take that modulo ${divisor}` },
    canFail: ([, divisor]) => divisor === undefined || divisor === 0,
    // It has the right side's sign.
    apply(a, b, span) {
      const rest = remainder(a, b, span);
      return rest !== 0 && order(rest, 0) < 0 !== order(b, 0) < 0 ? add(rest, b, span) : rest;
    },
  },
};
