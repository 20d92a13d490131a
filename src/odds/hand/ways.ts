// The ways for some like dice to show one value of a walk.
import { remembered } from "../../core/remembered.js";
import type { Budget } from "../distribution/budget.js";
import { binomials, power, times } from "../distribution/weights.js";
import { wordsIn } from "../distribution/work.js";
import type { Group } from "./ranks.js";

/** The ways for 0, 1, 2 ... of the dice that are left to show the value. */
export type Ways = (left: number) => readonly bigint[];

/** For a value of this weight. `rest` is that of the lower values, which must take the dice that are still left. */
export type WaysAt = (weight: bigint, rest: bigint) => Ways;

export function waysOf({ kind, count, mass }: Group, budget: Budget): WaysAt {
  if (kind === "different") return different(budget);
  return kind === "seen" ? seen(count, Number(mass), budget) : independent(budget);
}

function none(left: number, budget: Budget): bigint[] {
  budget.step(1 + left / 4);
  budget.holdValues(left / 16, 0);
  return Array<bigint>(left + 1).fill(0n);
}

function independent(budget: Budget): WaysAt {
  const rows = remembered((left: number) => {
    budget.holdValues(left / 4, left / 16);
    return binomials(left, budget);
  });
  return (weight, rest) => {
    const powers = remembered((count: number) => power(weight, count, budget));
    return remembered((left: number) => {
      if (rest === 0n) return none(left, budget).fill(powers(left), left);
      if (weight === 1n) return rows(left);
      budget.holdValues(left / 4, left / 16 + 2 * wordsIn(powers(left)));
      return rows(left).map((ways, taken) => times(ways, powers(taken), budget));
    });
  };
}

function different(budget: Budget): WaysAt {
  return (weight, rest) =>
    remembered((left: number) =>
      binomials(Number(weight), budget, left).map((ways, taken) => (left - taken > rest ? 0n : ways)),
    );
}

/**
 * One die stands for all that show a value, but the last value that is shown takes all the rest. Only then is it
 * known how many different values there are, and so in how many ways the dice can show just those.
 */
function seen(count: number, faces: number, budget: Budget): WaysAt {
  // The ways to show each of k values are the kth difference of the powers 0^n, 1^n, 2^n ...
  const covering: bigint[] = [];
  let row = Array.from({ length: Math.min(count, faces) + 1 }, (_, k) => power(BigInt(k), count, budget));
  budget.step((row.length ** 2 * (1 + wordsIn(row.at(-1) as bigint) / 10)) / 2);
  for (; row.length > 0; row = row.slice(1).map((each, k) => each - (row[k] as bigint)))
    covering.push(row[0] as bigint);

  return (_, rest) =>
    remembered((left: number) => {
      if (left === 0) return [1n];
      const ways = none(left, budget).fill(rest === 0n ? 0n : 1n, 0, 2);
      return ways.fill(covering[count - left + 1] as bigint, left);
    });
}
